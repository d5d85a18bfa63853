<script lang="ts">
  import { loadReport } from '../../core/kinds';
  import { counted } from '../../core/words';
  import Card from '../../ui/Card.svelte';
  import Findings from '../../ui/Findings.svelte';
  import type { Workbench } from '../../ui/workbench.svelte';

  let { bench }: { bench: Workbench } = $props();
  const kind = $derived(bench.json.kind);
</script>

{#await loadReport(kind) then report}
  {const findings = $derived(report.review?.(bench.trace, bench.json) ?? [])}
  <Card title="Review" hint={counted(findings.length, 'fault')} grow><Findings {findings} /></Card>
{/await}
