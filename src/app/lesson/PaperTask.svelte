<!-- A question on paper: room to answer, or for the teacher the answers. -->
<script lang="ts">
  import type { Task } from '../../lesson/model';
  import { fieldsOf } from './fields';
  import Text from './Text.svelte';

  let { task, answers }: { task: Task; answers: boolean } = $props();
  const { ask, key } = $derived(task);
  const Fields = $derived(fieldsOf(ask));
</script>

<div class="task">
  <Fields {ask} medium="paper" answers={answers ? key : undefined}>
    {#snippet prompt(blank)}<Text text={ask.prompt} {blank} />{/snippet}
  </Fields>
</div>

<style>
  .task {
    display: grid;
    gap: 0.5rem;
    padding: 0.875rem 1rem;
    border: 1px solid var(--control-line);
    border-radius: var(--radius);
    break-inside: avoid;
  }
</style>
