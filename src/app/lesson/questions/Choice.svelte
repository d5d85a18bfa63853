<script lang="ts">
  import type { FieldsProps } from '../fields';
  import Text from '../Text.svelte';

  let { ask, prompt, medium, answers, labelledby, draft, ondraft, closed }: FieldsProps<'choice'> = $props();
  const name = $props.id();
</script>

{@render prompt()}
<!-- On a slide the options are the rows of the vote. -->
{#if medium === 'form'}
  <fieldset disabled={closed} aria-labelledby={labelledby}>
    {#each ask.options as label, option (option)}
      <label>
        <input
          type="radio"
          {name}
          checked={draft?.option === option}
          onchange={() => ondraft?.({ type: 'choice', option })}
        />{label}
      </label>
    {/each}
  </fieldset>
{:else if medium === 'paper'}
  <ol type="A">
    {#each ask.options as label, option (option)}
      <li>
        {#if option === answers?.option}<b>{label} (right)</b>{:else}{label}{/if}
        {#if answers}<div class="hint"><Text text={answers.responses[option].feedback} /></div>{/if}
      </li>
    {/each}
  </ol>
{/if}

<style>
  fieldset {
    display: flex;
    flex-direction: column;
    gap: 0.5rem;
  }
  ol {
    margin: 0;
  }
  label {
    display: flex;
    align-items: center;
    gap: 0.75rem;
    min-height: 2.75rem;
    padding: 0.5rem 0.875rem;
    border: 1px solid var(--line);
    border-radius: var(--radius-small);
    background: var(--paper);
    font-size: 0.9375rem;
    line-height: 1.35;
    overflow-wrap: anywhere;
  }
  :enabled > label:hover,
  label:has(:checked) {
    border-color: var(--ink);
    cursor: pointer;
  }
  label:has(:checked) {
    box-shadow: 0 0 0 0.5px var(--ink);
  }
  :disabled > label:not(:has(:checked)) {
    display: none;
  }
  :disabled > label input {
    display: none;
  }
  label input {
    flex: none;
    width: 1.125rem;
    height: 1.125rem;
    margin: 0;
  }
</style>
