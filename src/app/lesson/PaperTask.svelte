<!-- A question on paper: room to answer, or for the teacher the answers. -->
<script lang="ts">
  import type { Task } from '../../lesson/model';
  import Text from './Text.svelte';

  let { task, answers }: { task: Task; answers: boolean } = $props();
  const { ask, key } = $derived(task);
</script>

{#snippet blank(index: number)}
  {#if ask.type === 'fill' && key.type === 'fill'}
    {const { unit, options } = $derived(ask.blanks[index])}
    <b class="blank">{answers ? key.answers[index].value : ''}</b>
    {unit}{#if options && !answers}<span class="hint">({options.join(' / ')})</span>{/if}
  {/if}
{/snippet}

<div class="task">
  <Text text={ask.prompt} {blank} />
  {#if ask.type === 'choice' && key.type === 'choice'}
    <ol type="A">
      {#each ask.options as option, index (index)}
        <li>
          {#if answers && index === key.option}<b>{option} (right)</b>{:else}{option}{/if}
          {#if answers}<div class="hint"><Text text={key.responses[index].feedback} /></div>{/if}
        </li>
      {/each}
    </ol>
  {:else}
    {#if ask.type === 'goal'}
      <ul>
        {#each ask.checks as check, index (index)}<li><Text text={check} /></li>{/each}
      </ul>
    {:else if ask.type === 'code'}
      {#each Object.entries((answers && ask.cell.solution) || ask.cell.start) as [language, code] (language)}
        <pre>{code}</pre>
      {/each}
    {:else if ask.type === 'write' && !answers}
      <div class="room"></div>
    {/if}
    {#if answers}<div class="hint"><Text text={key.solution} /></div>{/if}
  {/if}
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
  .blank {
    display: inline-block;
    min-width: 4rem;
    border-bottom: 1px solid;
  }
  ol,
  ul,
  pre {
    margin: 0;
    white-space: pre-wrap;
  }
  ol,
  ul {
    white-space: normal;
  }
  .room {
    height: 7rem;
  }
</style>
