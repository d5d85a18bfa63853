<!-- What follows a mark: the belief behind a mistake, the instructor's comment, and the solution. -->
<script lang="ts">
  import type { Work } from '../../protocol/coursework';
  import Text from '../lesson/Text.svelte';

  let { diagnosis, comment, solution }: Pick<Work, 'diagnosis' | 'comment' | 'solution'> = $props();
</script>

{#if comment}
  <section data-tone="on-time">
    <h2 class="eyebrow">From your instructor</h2>
    <p class="typed">{comment}</p>
  </section>
{/if}
{#if diagnosis}
  {const { id, number, title } = $derived(diagnosis.lesson)}
  <section data-tone="late">
    <h2 class="eyebrow">A common wrong belief</h2>
    <p>That answer fits the idea: “{diagnosis.statement}”</p>
    <p><a href="lessons/{id}">Lesson {number}: {title}</a> shows why it fails.</p>
  </section>
{/if}
{#if solution && (solution.answer || solution.code || solution.text.length > 0)}
  <section data-tone="watermark">
    <h2 class="eyebrow">Solution</h2>
    {#if solution.answer}<p><b>{solution.answer}</b></p>{/if}
    <Text text={solution.text} />
    {#each Object.entries(solution.code ?? {}) as [language, code] (language)}
      <details>
        <summary>In {language === 'python' ? 'Python' : 'TypeScript'}</summary>
        <pre>{code}</pre>
      </details>
    {/each}
  </section>
{/if}

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 0.25rem;
    padding-left: 0.875rem;
    border-left: 3px solid var(--tone);
    font-size: 0.9375rem;
  }
  .typed,
  pre {
    white-space: pre-wrap;
  }
</style>
