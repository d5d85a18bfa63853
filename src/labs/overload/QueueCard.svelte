<script lang="ts">
  import { REQUEST_COLUMNS, requestRow } from '../../core/overload/tables';
  import DataTable from '../../ui/DataTable.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import QueuePlot from './QueuePlot.svelte';
  import type { OverloadLab } from './state.svelte';
  import { momentText } from './words';

  let { lab }: { lab: OverloadLab } = $props();

  const { trace, moment } = $derived(lab);
  const repeats = $derived(trace.requestCount > trace.callCount ? ' A dot marks a repeat.' : '');
</script>

<PlotCard title="Requests" hint="A bar is the time that its client will still wait.{repeats}">
  {#snippet plot()}<QueuePlot {lab} />{/snippet}
  {#snippet table()}
    <p class="hint">{momentText(moment)}</p>
    <DataTable
      --table-height="15rem"
      caption="Requests"
      columns={[...REQUEST_COLUMNS, 'Request']}
      count={moment.sent}
      selected={lab.request}
      values={(request) => requestRow(trace, request, moment.atMs)}
    >
      {#snippet cells(request)}
        <td>
          <button class="button" onclick={() => lab.pickRequest(request)}>Explain {request + 1}</button>
        </td>
      {/snippet}
    </DataTable>
  {/snippet}
</PlotCard>
