<!-- A reading under way, or why it stopped: a fault, or a question with its answers. -->
<script lang="ts">
  import { study } from './study.svelte';

  const { reading, trouble } = $derived(study);

  function attend(element: HTMLElement) {
    element.scrollIntoView({ block: 'nearest' });
    element.querySelector('button')!.focus();
  }
</script>

{#if reading}
  <div class="working">
    <label for="reading">Reading {reading.name}</label>
    <progress id="reading" value={reading.share}></progress>
    <button class="button" onclick={() => study.cancel()}>Cancel</button>
  </div>
{:else if trouble}
  {const question = $derived(trouble.question)}
  <div class="trouble" role="alert" data-tone={question ? 'late' : 'dropped'} {@attach attend}>
    <p><b>{question ? 'A question about' : 'Cannot use'} {trouble.file.name}.</b> {trouble.message}</p>
    {#each Object.entries(question?.choices ?? {}) as [value, label] (value)}
      <button class="button" onclick={() => study.settle(trouble, question!.option, value)}>{label}</button>
    {/each}
    <button class="button plain" onclick={() => study.cancel()}>Dismiss</button>
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem 0.75rem;
    padding: 0.75rem 1.125rem;
    border: 1px solid var(--tone, var(--line));
    border-radius: var(--radius);
    background: var(--tone-wash, var(--paper));
    font-size: 0.875rem;
    scroll-margin: 5rem;
  }
  /* It floats, so that reading a file again moves nothing on the page. */
  .working {
    position: fixed;
    inset: auto 1rem 1.5rem;
    z-index: 5;
    max-width: 36rem;
    margin: auto;
    box-shadow: var(--shadow);
  }
  p,
  label {
    min-width: 0;
  }
  p {
    flex-basis: 100%;
  }
  .trouble button {
    max-width: 100%;
    white-space: normal;
  }
  progress {
    flex: 1;
    accent-color: var(--ink);
  }
</style>
