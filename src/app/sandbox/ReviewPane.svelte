<script lang="ts">
  import type { Finding, Report } from '../../core/kind';
  import { loadReport } from '../../core/kinds';
  import { counted } from '../../core/words';
  import Card from '../../ui/Card.svelte';
  import Findings from '../../ui/Findings.svelte';
  import type { Workbench } from '../../ui/workbench.svelte';

  let { bench }: { bench: Workbench } = $props();
  const kind = $derived(bench.json.kind);
  let last: Finding[] = [];

  /** While a long run is under way the trace is not that of the JSON, so the last findings stay. */
  function findingsBy(report: Report) {
    if (bench.progress === undefined) last = report.review?.(bench.trace, bench.json) ?? [];
    return last;
  }
</script>

{#await loadReport(kind) then report}
  {const findings = $derived(findingsBy(report))}
  <Card title="Review" hint={counted(findings.length, 'fault')} grow><Findings {findings} {bench} /></Card>
{/await}
