<script lang="ts">
  import Icon from '../../../ui/Icon.svelte';
  import type { FieldsProps } from '../fields';
  import Text from '../Text.svelte';

  let { ask, prompt, medium, answers, draft, ondraft, mark, closed }: FieldsProps<'fill'> = $props();

  function fill(index: number, value: string) {
    const values = ask.blanks.map((_, at) => (at === index ? value : (draft?.values[at] ?? '')));
    ondraft?.({ type: 'fill', values });
  }
</script>

{#snippet field(index: number)}
  {const { label, unit, options } = $derived(ask.blanks[index])}
  {const attributes = $derived({
    class: 'input',
    'aria-label': unit ? `${label} (${unit})` : label,
    'aria-invalid': mark?.parts?.[index] === false,
    value: draft?.values[index] ?? '',
    disabled: closed,
    oninput: ({ currentTarget }: { currentTarget: { value: string } }) => fill(index, currentTarget.value),
  })}
  <span class="blank" data-blank={index}>
    {#if options}
      <select {...attributes}>
        <option value="">choose…</option>
        {#each options as option (option)}<option>{option}</option>{/each}
      </select>
    {:else}
      <input {...attributes} autocomplete="off" autocapitalize="off" maxlength="200" />
    {/if}
    {unit}
    {#if mark?.parts}<Icon name={mark.parts[index] ? 'check' : 'close'} />{/if}
  </span>
{/snippet}

{#snippet gap(index: number)}
  {const { unit, options } = $derived(ask.blanks[index])}
  <b class="gap">{answers?.answers[index].value ?? (medium === 'slide' ? '?' : '')}</b>
  {unit}
  {#if options && !answers}<span class="quiet">({options.join(' / ')})</span>{/if}
{/snippet}

{@render prompt(medium === 'form' ? field : gap)}
{#if medium === 'paper' && answers}<div class="hint"><Text text={answers.solution} /></div>{/if}

<style>
  .blank {
    font-weight: 400;
    white-space: nowrap;
  }
  .blank input {
    width: 5.25rem;
  }
  /* A table of blanks must fit a phone, with its ticks. */
  @container (width < 28rem) {
    :global(td) .blank input {
      width: 3.5rem;
      padding-inline: 0.375rem;
    }
    :global(td) .blank {
      white-space: normal;
    }
  }
  .blank select {
    width: auto;
    max-width: min(13rem, 55cqw);
  }
  .gap {
    display: inline-block;
    min-width: 4rem;
    border-bottom: 1px solid;
    text-align: center;
  }
</style>
