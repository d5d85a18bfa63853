<script lang="ts">
  import { auditText } from '../../core/contract/why';
  import { instant } from '../../core/time';
  import { counted } from '../../core/words';
  import Card from '../../ui/Card.svelte';
  import DataTable from '../../ui/DataTable.svelte';
  import Glyph from '../../ui/plot/Glyph.svelte';
  import type { ContractLab } from './state.svelte';

  let { lab }: { lab: ContractLab } = $props();

  // Newest first, so that the line that a step has just written is in sight.
  const audit = $derived(lab.audit.toReversed());
  const failed = $derived(
    lab.trace.outcomes.filter(({ kind }, step) => kind === 'failed' && step < lab.position).length,
  );
</script>

<Card
  title="Audit log"
  hint={failed > 0 ? `and ${counted(failed, 'failed query', 'failed queries')}, not logged` : undefined}
>
  <DataTable
    --table-height="7.75rem"
    caption="Audit events, newest first"
    columns={['At', 'Event']}
    count={audit.length}
    pageSize={10}
    selected={audit.findIndex(({ step }) => step === lab.pickedStep)}
    empty="Nothing was replaced or refused."
  >
    {#snippet cells(index)}
      {const { entry } = $derived(audit[index])}
      {const rejection = $derived(entry.event === 'late_arrival_rejection')}
      <td>{instant(entry.atMs)}</td>
      <td>
        <Glyph tone={rejection ? 'dropped' : 'late'} /> <span class="unseen">{entry.event}:</span>
        {auditText(entry)}
      </td>
    {/snippet}
  </DataTable>
</Card>
