<!-- Records in arrival order, with a lane for each partition. -->
<script lang="ts" module>
  import type { Tone } from '../../../core/why';
  import type { Focus } from '../event-desk.svelte';

  export interface Chip {
    /** Its place in the order of arrival. */
    index: number;
    partition: number;
    /** `offset 4` */
    place: string;
    name: string;
    time: string;
    /** What a what-if has done to it. */
    change?: string;
    /** Left out until it has arrived in the plot. */
    tone?: Tone;
    focus?: Focus;
  }
</script>

<script lang="ts">
  import Glyph from '../../../ui/plot/Glyph.svelte';
  import type { Desk } from '../desk.svelte';

  type Props = {
    desk: Pick<Desk, 'focus' | 'focused' | 'hovered' | 'pick'>;
    chips: Chip[];
    partitions: number;
    /** What the lanes are called, if they are not partitions. */
    names?: readonly string[];
  };
  let { desk, chips, partitions, names }: Props = $props();

  const MOST_LANES = 4;
  const lanes = $derived(partitions > 1 && partitions <= MOST_LANES ? partitions : 0);
  const isLit = ({ focus }: Chip) => !!focus && desk.focused(focus.type) === focus.index;

  function keepInSight(list: HTMLElement) {
    if (desk.hovered) return;
    void [desk.focus, chips];
    // Measuring waits for the frame's own layout.
    const frame = requestAnimationFrame(() => {
      const { offsetLeft = 0, offsetWidth = 0 } = list.querySelector<HTMLElement>('[aria-current]') ?? {};
      const least = offsetLeft + offsetWidth - list.clientWidth + 2;
      if (offsetWidth) list.scrollLeft = Math.min(Math.max(list.scrollLeft, least), offsetLeft - 40);
    });
    return () => cancelAnimationFrame(frame);
  }
</script>

<div class={{ lanes }} {@attach keepInSight}>
  {#each { length: lanes }, lane (lane)}<b style:grid-area="{lane + 1} / 1">
      {names?.[lane] ?? `P${lane}`}
    </b>{/each}
  {#each chips as chip, column (chip.index)}
    {const { partition, place, name, time, change, tone, focus } = $derived(chip)}
    <button
      style:grid-area={lanes ? `${partition + 1} / ${column + 2}` : undefined}
      class={{ changed: change }}
      aria-current={isLit(chip) || undefined}
      onclick={() => focus && desk.pick(focus)}
      onpointerenter={({ pointerType }) => pointerType === 'mouse' && (desk.hovered = focus)}
      onpointerleave={() => (desk.hovered = undefined)}
    >
      {#if tone}<Glyph {tone} />{:else}<i></i>{/if}
      <span>
        <small>{partitions > MOST_LANES ? `P${partition}, ` : ''}{place}</small>
        <strong>{name}</strong>
        {time}
        {#if change}<em>{change}</em>{/if}
      </span>
    </button>
  {/each}
</div>

<style>
  div {
    position: relative;
    display: grid;
    flex: 1 1 14rem;
    grid-auto-columns: minmax(max-content, 8.25rem);
    grid-auto-flow: column;
    gap: 0.25rem 0.5rem;
    min-width: 0;
    min-height: 3.125rem;
    overflow-x: auto;
    scrollbar-width: thin;
  }
  .lanes {
    grid-auto-columns: max-content;
    column-gap: 0.25rem;
  }
  b {
    position: sticky;
    left: 0;
    z-index: 1;
    align-content: center;
    padding-right: 0.375rem;
    background: var(--paper);
    color: var(--quiet);
    font-size: 0.75rem;
    font-weight: 500;
  }
  button {
    display: flex;
    align-items: center;
    gap: 0.625rem;
    min-height: 1.75rem;
    padding: 0 0.75rem;
    border: 1.5px solid transparent;
    border-radius: var(--radius-small);
    background: var(--sunken);
    color: var(--quiet);
    font-size: 0.84375rem;
    line-height: 1.35;
    outline-offset: -2px;
    text-align: left;
    white-space: nowrap;
  }
  .lanes button {
    gap: 0.375rem;
    padding: 0 0.5rem;
  }
  [aria-current] {
    border-color: var(--ink);
    background: var(--paper);
  }
  .changed {
    border-color: var(--ink);
    border-style: dashed;
  }
  small {
    display: block;
    font-size: 0.75rem;
  }
  .lanes small {
    display: inline;
  }
  strong,
  em {
    color: var(--ink);
    font-style: normal;
    font-weight: 600;
  }
  i {
    width: 0.875em;
    aspect-ratio: 1;
    border: 1.5px solid var(--edge);
    border-radius: 50%;
  }
</style>
