<!-- Each partition's own watermark, and which of them holds the others back. -->
<script lang="ts">
  import { lanesAt, watermarkAt } from '../../../core/streaming';
  import { whyWatermark } from '../../../core/windows/why/watermark';
  import Card from '../../../ui/Card.svelte';
  import { clamp, linear } from '../../../ui/plot/scale';
  import type { WindowsLab } from '../state.svelte';
  import { shortTime } from '../../../ui/plot/time-ticks';
  import { domainOf } from '../plot/time-axis';

  let { lab }: { lab: WindowsLab } = $props();

  const MOST_SHOWN = 6;
  const { trace, position } = $derived(lab.settled());
  const lanes = $derived(lanesAt(trace, position));
  const shown = $derived(
    lanes.length > MOST_SHOWN
      ? lanes
          .toSorted((a, b) => +b.slowest - +a.slowest || a.watermarkMs - b.watermarkMs)
          .slice(0, MOST_SHOWN)
      : lanes,
  );
  const why = $derived(whyWatermark(trace, position));
  const held = $derived(why.cause?.type === 'held' ? why.cause.partitions : []);
  const holders = $derived(held.length < lanes.length ? held : []);
  const nowMs = $derived(watermarkAt(trace, position));
  const share = $derived(linear(domainOf(trace), [0, 100]));
  const time = (ms: number) => (ms === -Infinity ? 'none yet' : shortTime(ms));
</script>

<Card
  title="Partitions"
  hint={lanes.length > MOST_SHOWN ? `the slowest ${MOST_SHOWN} of ${lanes.length}` : undefined}
>
  <ul>
    {#each shown as { partition, watermarkMs, idle } (partition)}
      {const holds = $derived(holders.includes(partition))}
      <li class={{ idle, holds }}>
        <b>{lanes.length < trace.settings.partitions ? 'All' : `P${partition}`}</b>
        <span class="track"><span style:width="{clamp(share(watermarkMs), 0, 100)}%"></span></span>
        <span>{time(watermarkMs)}</span>
        <em>
          {idle ? 'idle, left out' : !holds ? '' : watermarkMs < nowMs ? 'must catch up' : 'holds it back'}
        </em>
      </li>
    {/each}
  </ul>
  <p class="hint">{why.sentence}</p>
</Card>

<style>
  ul {
    display: grid;
    grid-template-columns: auto 1fr auto auto;
    gap: 0.375rem 0.5rem;
    margin: 0;
    padding: 0;
    font-size: 0.8125rem;
  }
  li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
  }
  b {
    font-weight: 600;
  }
  .track,
  .track span {
    display: block;
    height: 0.5rem;
    border-radius: 0.25rem;
    background: var(--sunken);
  }
  .track span {
    background: var(--watermark);
  }
  .idle .track span {
    background: var(--edge);
  }
  em {
    min-width: 5rem;
    color: var(--quiet);
    font-size: 0.75rem;
    font-style: normal;
  }
  .holds em {
    color: var(--watermark-text);
    font-weight: 600;
  }
  p {
    margin-top: auto;
  }
</style>
