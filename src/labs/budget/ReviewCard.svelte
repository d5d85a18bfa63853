<script lang="ts">
  import { review } from '../../core/budget/review';
  import Card from '../../ui/Card.svelte';
  import Findings from '../../ui/Findings.svelte';
  import type { BudgetLab } from './state.svelte';

  let { lab }: { lab: BudgetLab } = $props();
</script>

<Card title="Reviewer">
  <Findings findings={review(lab.trace.scenario)} bench={lab.shows('chain') ? lab.bench : undefined} />
</Card>
