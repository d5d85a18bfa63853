<!-- What a run gave. Before the first, the tests are listed, as examples of what is wanted. -->
<script lang="ts">
  import type { Cell, Language } from '../../lesson/cells/cell';
  import Tests from './Tests.svelte';
  import type { Trial } from './trial.svelte';

  let { cell, language, trial }: { cell: Cell; language: Language; trial?: Trial } = $props();

  const verdicts = $derived(
    trial?.verdicts.length ? trial.verdicts : cell.tests.map((test) => ({ test, passed: false })),
  );
</script>

<div class="results">
  {#if trial?.failure}
    {const { line, message } = $derived(trial.failure)}
    <p role="alert">{line ? `Line ${line}: ` : ''}{message}</p>
  {/if}
  {#if trial?.output}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <pre class="output" role="group" aria-label="Printed output" tabindex="0">{trial.output}</pre>
  {/if}
  <Tests {cell} {language} {verdicts} />
  {#if cell.solution && trial}
    <details class="screen-only">
      <summary class="hint">{trial.passed ? 'Compare with our solution' : 'Show the solution'}</summary>
      <pre>{cell.solution[language].trim()}</pre>
    </details>
  {/if}
</div>

<style>
  .results {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.375rem;
  }
  pre,
  p {
    margin: 0;
    padding: 0.5rem 0.75rem;
    border-radius: var(--radius-small);
    background: var(--sunken);
    font: 0.75rem / 1.125rem var(--mono);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .output {
    max-height: 9rem;
    overflow-y: auto;
  }
  p {
    background: var(--dropped-wash);
    color: var(--dropped-text);
  }
  summary {
    padding-block: 0.25rem;
  }
</style>
