<!-- The deadline header of the call that the "why?" card explains. -->
<script lang="ts">
  import { headerSent } from '../../core/budget/wire';
  import type { BudgetLab } from './state.svelte';

  let { lab }: { lab: BudgetLab } = $props();

  const { request, step } = $derived(lab.explained);
  const header = $derived(step.kind === 'start' && headerSent(request.design, step.attempt));
</script>

{#if header}<code>{header}</code>{/if}

<style>
  code {
    color: var(--quiet);
    overflow-wrap: anywhere;
    text-align: center;
  }
</style>
