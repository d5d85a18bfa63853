<script lang="ts">
  import { watermarkBy } from '../../core/query/store';
  import { tablesOf } from '../../core/query/tables';
  import { whyMoment } from '../../core/query/why';
  import { instant } from '../../core/time';
  import DataTable from '../../ui/DataTable.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import TopicNotice from '../events/TopicNotice.svelte';
  import Plot from './Plot.svelte';
  import type { QueryLab } from './state.svelte';

  let { lab }: { lab: QueryLab } = $props();
  const { trace, done } = $derived(lab);
</script>

<PlotCard
  title="Deadline and watermark"
  hint={lab.offers('request.at') ? 'Drag the request along the clock' : undefined}
>
  {#snippet plot()}<Plot {lab} /><TopicNotice {lab} />{/snippet}
  {#snippet table()}
    <DataTable
      caption="What happened"
      columns={['Wall clock', 'Watermark', 'Step', 'Why']}
      count={done.length}
      values={(index) => [
        instant(done[index].atMs),
        instant(watermarkBy(trace.store, done[index].atMs)),
        lab.nameOf(index + 1),
        whyMoment(trace, done[index]).sentence,
      ]}
    />
    {#if lab.shows('sweep')}
      {const { title, columns, rows } = $derived(tablesOf(trace)[1])}
      <p class="hint">{title}</p>
      <DataTable caption={title} {columns} count={rows.length} values={(index) => rows[index]} />
    {/if}
  {/snippet}
</PlotCard>
