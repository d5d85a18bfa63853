<!-- Every request sent so far, as the table of the scene. -->
<script lang="ts">
  import type { Moment } from '../../core/overload/moment';
  import { REQUEST_COLUMNS, requestRow } from '../../core/overload/tables';
  import type { Trace } from '../../core/overload/trace';
  import DataTable from '../../ui/DataTable.svelte';
  import { momentText } from './words';

  type Props = { trace: Trace; moment: Moment; picked?: number; onpick: (request: number) => void };
  let { trace, moment, picked, onpick }: Props = $props();
</script>

<p class="hint">{momentText(moment)}</p>
<DataTable
  caption="Requests"
  columns={[...REQUEST_COLUMNS, 'Request']}
  count={moment.sent}
  selected={picked}
  values={(request) => requestRow(trace, request, moment.atMs)}
>
  {#snippet cells(request)}
    <td><button class="button" onclick={() => onpick(request)}>Explain {request + 1}</button></td>
  {/snippet}
</DataTable>
