<!-- One big button, two switches, and what became of each sale. -->
<script lang="ts">
  import { seconds } from '../../core/time';
  import { counted } from '../../core/words';
  import { ROOM_LIMITS, tillName, type RoomState } from '../../protocol/room';
  import Segmented from '../../ui/controls/Segmented.svelte';
  import Toggle from '../../ui/controls/Toggle.svelte';
  import Receipts from './Receipts.svelte';
  import type { Till } from './till.svelte';

  let { till, room, name, removed }: { till: Till; room: RoomState; name: string; removed: boolean } =
    $props();

  const ERRORS_MS = [10_000, ROOM_LIMITS.skewMs];
  const skews = $derived(
    Object.fromEntries(
      (room.fastClocks ? ['slow', 'fast'] : ['slow']).flatMap((way) =>
        ERRORS_MS.map((ms) => [`${way === 'slow' ? '-' : '+'}${ms}`, `${seconds(ms)} ${way}`]),
      ),
    ),
  );

  let clockMs = $state(0);
  $effect(() => {
    const read = () => (clockMs = till.clockMs);
    read();
    const timer = setInterval(read, 200);
    return () => clearInterval(timer);
  });

  const barred = $derived.by(() => {
    if (removed) return 'Your till has been removed';
    if (!room.running) return room.full ? 'The room is full' : 'Sales are paused';
    return till.isFull ? `The till is holding ${ROOM_LIMITS.held} sales` : undefined;
  });
</script>

<div class="till">
  <header>
    <div>
      <h1>{tillName(name)}</h1>
      <p class="hint">{seconds(room.sizeMs)} windows · <b>{seconds(room.latenessMs)}</b> allowed lateness</p>
    </div>
    <p class={['clock', { wrong: till.skewMs }]}>
      <b>{seconds(1000 * Math.floor(clockMs / 1000))}</b><span class="hint">your clock</span>
    </p>
  </header>

  <button
    class={['sell', { resting: till.resting, offline: till.offline, barred }]}
    style:--rest="{ROOM_LIMITS.saleEveryMs}ms"
    aria-disabled={Boolean(barred) || till.resting}
    onclick={() => barred || till.sell()}
  >
    {barred ?? `Sell ${till.item}`}
    {#if till.offline}<small>Offline: holding {counted(till.held.length, 'sale')}</small>{/if}
  </button>

  <div class="switches">
    <Toggle label="Go offline" checked={till.offline} onchange={(offline) => void till.flip({ offline })} />
    <Toggle
      label="My clock is wrong"
      checked={till.skewMs !== 0}
      onchange={(wrong) => void till.flip({ chosenSkewMs: wrong ? -ERRORS_MS[0] : 0 })}
    />
    {#if till.skewMs}
      <Segmented
        label="How wrong"
        hideLabel
        options={skews}
        value={`${till.skewMs > 0 ? '+' : ''}${till.skewMs}`}
        onchange={(ms) => till.flip({ chosenSkewMs: Number(ms) })}
      />
    {/if}
  </div>

  <Receipts {till} {room} />
</div>

<style>
  .till {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75rem;
    max-width: 30rem;
    margin: 0 auto;
    padding: 0.875rem 0.875rem 3rem;
  }
  header {
    display: flex;
    justify-content: space-between;
    gap: 0.75rem;
  }
  .hint b {
    color: var(--late-text);
  }
  .clock {
    display: grid;
    align-content: start;
    text-align: right;
    white-space: nowrap;
  }
  .clock b {
    font-size: 1.75rem;
    font-weight: 600;
    line-height: 1.25;
  }
  .wrong b {
    color: var(--late-text);
  }
  .sell {
    position: relative;
    display: grid;
    place-content: center;
    min-height: 8rem;
    overflow: hidden;
    border: 2px solid var(--ink);
    border-radius: 1.25rem;
    background: var(--ink);
    color: var(--paper);
    font-size: 2rem;
    font-weight: 600;
    touch-action: manipulation;
    user-select: none;
  }
  .sell small {
    font-size: 0.9375rem;
    font-weight: 500;
  }
  .offline,
  .barred {
    border-style: dashed;
    background: var(--paper);
    color: var(--ink);
  }
  .barred {
    border-color: var(--edge);
    color: var(--quiet);
    font-size: 1.25rem;
    cursor: default;
  }
  .resting::after {
    position: absolute;
    inset: auto 0 0;
    height: 0.375rem;
    background: var(--edge);
    content: '';
    transform-origin: left;
    animation: rest var(--rest) linear forwards;
  }
  @keyframes rest {
    to {
      scale: 0 1;
    }
  }
  .switches {
    --target: 2.75rem;
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    column-gap: 0.5rem;
    padding: 0.125rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
  }
  .switches > :global(fieldset) {
    width: 100%;
    margin-bottom: 0.625rem;
  }
</style>
