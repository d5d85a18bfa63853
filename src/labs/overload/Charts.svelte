<script lang="ts">
  import { SERIES_COLUMNS, seriesRow } from '../../core/overload/tables';
  import DataTable from '../../ui/DataTable.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import { charts } from './charts';
  import type { OverloadLab } from './state.svelte';
  import TimeChart from './TimeChart.svelte';

  let { lab }: { lab: OverloadLab } = $props();

  const { trace, previous } = $derived(lab);
  const names = $derived((Object.keys(charts) as (keyof typeof charts)[]).filter((name) => lab.shows(name)));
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

<PlotCard title="Over time" {hint}>
  {#snippet plot()}
    <div>
      {#each names as name (name)}
        <TimeChart chart={charts[name](trace)} ghost={before && charts[name](before).lines[0].values} {lab} />
      {/each}
    </div>
  {/snippet}
  {#snippet table()}
    <DataTable
      --table-height="15rem"
      caption="The run over time"
      columns={SERIES_COLUMNS}
      count={trace.series.endsMs.filter((endMs) => endMs <= lab.position).length}
      values={(bucket) => seriesRow(trace.series, bucket)}
      pageSize={120}
    />
  {/snippet}
</PlotCard>

<style>
  div {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 0.5rem 1.75rem;
  }
  /* Two across, or one where they would be too narrow. */
  div > :global(*) {
    flex: 1 1 max(15rem, 40%);
  }
</style>
