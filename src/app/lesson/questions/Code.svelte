<!-- On a screen the cell itself stands beside the text, with the lab. -->
<script lang="ts">
  import type { FieldsProps } from '../fields';
  import Text from '../Text.svelte';

  let { ask, prompt, medium, answers }: FieldsProps<'code'> = $props();
</script>

{@render prompt()}
{#if medium === 'paper'}
  {#each Object.entries(answers?.cell.solution ?? ask.cell.start) as [language, code] (language)}
    <pre>{code}</pre>
  {/each}
  {#if answers}<div class="hint"><Text text={answers.solution} /></div>{/if}
{/if}

<style>
  pre {
    margin: 0;
    white-space: pre-wrap;
  }
</style>
