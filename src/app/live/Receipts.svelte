<!-- Whether each of this till's sales counts, under the instructor's settings as they are now. -->
<script lang="ts">
  import { instant } from '../../core/time';
  import { ROOM_LIMITS, type RoomState } from '../../protocol/room';
  import Glyph from '../../ui/plot/Glyph.svelte';
  import WhyCard from '../../ui/WhyCard.svelte';
  import { judgeOwn, OUTCOMES, type Outcome } from '../present/room/stream';
  import type { Till } from './till.svelte';

  let { till, room }: { till: Till; room: RoomState } = $props();

  const MOST_LISTED = 30;

  const judged = $derived(
    judgeOwn(room, till.receipts)
      .map((why, index) => ({ ...till.receipts[index], why, outcome: why.tone as Outcome }))
      .reverse(),
  );
  const kept = $derived(judged.filter(({ outcome }) => outcome !== 'dropped').length);
  /** A new sale takes the card back from one that was picked. */
  let picked = $derived(till.receipts.at(-1)?.id);
  const shown = $derived(judged.find(({ id }) => id === picked));
</script>

<p class="verdict" role="status" data-tone={shown?.outcome ?? 'plain'}>
  {#if shown}
    <Glyph tone={shown.outcome} /> Your {shown.item}
    {shown.outcome === 'dropped'
      ? 'was dropped'
      : shown.outcome === 'late'
        ? 'was late, but counted'
        : 'counted'}
  {:else}
    Will your sale count?
  {/if}
</p>
{#if shown}<WhyCard why={shown.why} prompt="" />{/if}

{#if judged.length + till.held.length > 0}
  <h2 class="eyebrow">
    {judged.length === ROOM_LIMITS.receipts ? 'Your latest sales' : 'Your sales'}: {kept} of {judged.length} counted
  </h2>
  <ul aria-label="Your sales">
    {#each till.held.toReversed() as { id, item, timeMs } (id)}
      <li>
        <div>
          <b>{item}</b>
          {instant(timeMs)} <span>{till.offline ? 'held in the till' : 'on its way'}</span>
        </div>
      </li>
    {/each}
    {#each judged.slice(0, MOST_LISTED) as { id, item, timeMs, outcome } (id)}
      <li>
        <button aria-pressed={id === picked} data-tone={outcome} onclick={() => (picked = id)}>
          <b>{item}</b>
          {instant(timeMs)}
          <span><Glyph tone={outcome} /> {OUTCOMES[outcome]}</span>
        </button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  .verdict {
    padding: 0.875rem 0.75rem;
    border-radius: var(--radius);
    background: var(--tone-wash);
    color: var(--tone-text);
    font-size: 1.1875rem;
    font-weight: 600;
    text-align: center;
  }
  ul {
    margin: 0;
    padding: 0;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
    list-style: none;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  li > * {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    width: 100%;
    min-height: 2.75rem;
    padding: 0 0.875rem;
    border: 0;
    outline-offset: -2px;
    background: none;
  }
  [aria-pressed='true'] {
    background: var(--sunken);
  }
  span {
    margin-left: auto;
    color: var(--tone-text, var(--quiet));
    font-size: 0.875rem;
  }
</style>
