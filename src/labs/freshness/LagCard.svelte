<!-- Every node's lag from one baseline, with the hop that adds most picked out. -->
<script lang="ts">
  import { slowHopText } from '../../core/freshness/slow-hop';
  import { meanLag } from '../../core/freshness/trace';
  import { instant, spoken } from '../../core/time';
  import Card from '../../ui/Card.svelte';
  import Segmented from '../../ui/controls/Segmented.svelte';
  import { reading } from '../../ui/reading.svelte';
  import LagBar from './LagBar.svelte';
  import type { FreshnessLab } from './state.svelte';

  let { lab }: { lab: FreshnessLab } = $props();

  const over = $derived(lab.chosen('lagOf') === 'mean' ? 'mean' : 'one');
  let width = $state(0);
  const unit = $derived(reading.scale);
  const lags = $derived(over === 'one' ? lab.hops : lab.trace.lags.map(meanLag));
  const slow = $derived(lab.slowest);
  const pixelsPerMs = $derived(Math.max(0, width - 4) / lab.fullBarMs);
</script>

<Card title="Lag by node">
  {#snippet actions()}
    {#if lab.trace.arrivalsMs.length > 1}
      <Segmented
        label="Lag of"
        hideLabel
        options={{ one: `At ${instant(lab.followedMs)}`, mean: 'Mean' }}
        value={over}
        onchange={(value) => lab.choose('lagOf', value === 'mean' ? value : undefined)}
      />
    {/if}
  {/snippet}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
  <ul aria-label="Lags" tabindex="0">
    <li class="ruler" aria-hidden="true" bind:clientWidth={width}></li>
    {#each lab.nodes as { id }, place (id)}
      {const lag = $derived(lags[place])}
      {const wasMs = $derived(lab.lagBefore(id, over)?.endToEndMs)}
      <li class={{ slow: place === slow.place }}>
        <span class="id">{id}</span>
        <svg
          height={18 * unit}
          role="img"
          aria-label="upstream {spoken(lag.upstreamMs)}, skew {spoken(lag.skewMs)}, local {spoken(
            lag.localMs,
          )}"
        >
          {#if wasMs !== undefined && wasMs !== lag.endToEndMs}
            <rect
              class="ghost"
              x="1"
              y={unit}
              width={Math.min(wasMs, lab.fullBarMs) * pixelsPerMs}
              height={16 * unit}
              rx="3"
            />
          {/if}
          <LagBar {lag} x={1} y={9 * unit} height={14 * unit} {pixelsPerMs} />
        </svg>
        <span class="total">{spoken(lag.endToEndMs)}</span>
      </li>
    {/each}
  </ul>
  <p class="hint">
    The slow hop is <b>{lab.nodes[slow.place].id}</b>: it {slowHopText(lab.trace, slow)}{over === 'mean'
      ? `, for the arrival at ${instant(lab.followedMs)}`
      : ''}.
  </p>
</Card>

<style>
  ul {
    display: grid;
    flex: 1;
    grid-template-columns: fit-content(35%) minmax(0, 1fr) auto;
    align-content: start;
    column-gap: 0.625rem;
    max-height: 11rem;
    margin: 0;
    padding: 0;
    overflow-y: auto;
    font-size: 0.8125rem;
  }
  li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
    height: 1.3125rem;
  }
  .ruler {
    grid-column: 2;
    height: 0;
  }
  .id {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .total {
    min-width: 3rem;
    text-align: right;
  }
  .slow,
  b {
    color: var(--ink);
    font-weight: 600;
  }
  svg {
    width: 100%;
  }
  .ghost {
    fill: none;
    stroke: var(--edge);
    stroke-dasharray: 3 3;
  }
</style>
