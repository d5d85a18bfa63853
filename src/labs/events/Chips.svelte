<!-- The topic's records, or the scenario's own events, in order of arrival. Each partition or side has a lane. -->
<script lang="ts">
  import Glyph from '../../ui/plot/Glyph.svelte';
  import { clamp } from '../../ui/plot/scale';
  import { pendingChip, recordChip, stepChip, type Chip } from './chips';
  import type { EventLab } from './event-lab.svelte';
  import { shortened } from './names';

  let { lab }: { lab: EventLab } = $props();

  const MOST_CHIPS = 24;
  const MOST_LANES = 4;

  const { feed, sides, pending } = $derived(lab);
  const partitions = $derived(sides?.length ?? feed?.partitions ?? lab.json.partitions ?? 1);
  const lanes = $derived(partitions > 1 && partitions <= MOST_LANES ? partitions : 0);
  const count = $derived(feed?.entries.length ?? lab.playhead.length);

  // The chips stay put under a pointer that is only passing over them.
  let first = 0;
  const from = $derived.by(() => {
    const { type = 'step', index = 0 } = lab.focus ?? {};
    const lost = index < first || index >= first + MOST_CHIPS - 2;
    if (!lab.pointed && lost && (type === 'step' || type === 'record')) first = index - MOST_CHIPS / 2;
    return (first = clamp(first, 0, Math.max(0, count - MOST_CHIPS)));
  });
  const chips = $derived([
    ...Array.from({ length: Math.min(count, MOST_CHIPS) }, (_, place) =>
      (feed ? recordChip : stepChip)(lab, from + place),
    ).filter(({ focus }) => focus?.type !== 'step' || focus.index < lab.playhead.limit),
    ...pending.slice(0, MOST_CHIPS).map(pendingChip),
  ]);
  const isLit = ({ focus }: Chip) => !!focus && lab.focused(focus.type) === focus.index;

  function keepInSight(list: HTMLElement) {
    if (lab.pointed) return;
    void [lab.focus, chips];
    // Measuring waits for the frame's own layout.
    const frame = requestAnimationFrame(() => {
      const wanted = list.querySelector<HTMLElement>(
        pending.length ? '.pending:last-child' : '[aria-current]',
      );
      const { offsetLeft = 0, offsetWidth = 0 } = wanted ?? {};
      const least = offsetLeft + offsetWidth - list.clientWidth + 2;
      if (offsetWidth) list.scrollLeft = Math.min(Math.max(list.scrollLeft, least), offsetLeft - 40);
    });
    return () => cancelAnimationFrame(frame);
  }
</script>

<div class={{ lanes }} {@attach keepInSight}>
  {#each { length: lanes }, lane (lane)}<b style:grid-area="{lane + 1} / 1">
      {sides ? shortened(sides[lane]) : `P${lane}`}
    </b>{/each}
  {#each chips as chip, column (from + column)}
    {const { lane, place, name, time, change, tone, focus } = $derived(chip)}
    <button
      style:grid-area={lanes ? `${lane + 1} / ${column + 2}` : undefined}
      class={{ changed: change, pending: chip.pending }}
      aria-current={isLit(chip) || undefined}
      onclick={() => focus && lab.select(focus)}
      {...lab.hoverable(focus)}
    >
      {#if tone}<Glyph {tone} />{:else}<i></i>{/if}
      <span>
        <small>{partitions > MOST_LANES ? `P${lane}, ` : ''}{place}</small>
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
  .changed,
  .pending {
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
