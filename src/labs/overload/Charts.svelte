<script lang="ts">
  import type { Snippet } from 'svelte';
  import { SERIES_COLUMNS, seriesRow } from '../../core/overload/tables';
  import type { Trace } from '../../core/overload/trace';
  import DataTable from '../../ui/DataTable.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import { charts } from './charts';
  import TimeChart from './TimeChart.svelte';

  type Props = {
    names: string[];
    trace: Trace;
    previous?: Trace;
    atMs: number;
    waiting: number;
    knownMs: number;
    onseek: (atMs: number) => void;
    footer?: Snippet;
  };
  let { names, trace, previous, footer, ...playing }: Props = $props();

  const before = $derived(
    previous?.scenario.duration === trace.scenario.duration &&
      previous.series.bucketMs === trace.series.bucketMs
      ? previous
      : undefined,
  );
  const hint = $derived(
    [trace.scenario.stalls.length > 0 && 'Grey band: a stall.', before && 'Dotted: before your last change.']
      .filter(Boolean)
      .join(' '),
  );
</script>

<PlotCard title="Over time" {hint} {footer}>
  {#snippet plot()}
    <div class={{ pairs: names.length > 1 }}>
      {#each names as name (name)}
        <TimeChart
          chart={charts[name](trace)}
          ghost={before && charts[name](before).lines[0].values}
          {trace}
          {...playing}
        />
      {/each}
    </div>
  {/snippet}
  {#snippet table()}
    <DataTable
      caption="The run over time"
      columns={SERIES_COLUMNS}
      count={trace.series.endsMs.filter((endMs) => endMs <= playing.atMs).length}
      values={(bucket) => seriesRow(trace.series, bucket)}
      pageSize={120}
    />
  {/snippet}
</PlotCard>

<style>
  div {
    display: grid;
    flex: 1;
    gap: 0.5rem 1.75rem;
  }
  @container lab (width >= 40rem) {
    .pairs {
      grid-template-columns: 1fr 1fr;
    }
    .pairs > :global(:last-child:nth-child(odd)) {
      grid-column: span 2;
    }
  }
</style>
