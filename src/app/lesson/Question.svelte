<!-- Asks any kind of question and hands up the answer. It never sees the key. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Ask, Mark, Submission } from '../../lesson/model';
  import Icon from '../../ui/Icon.svelte';
  import { enterLab, scrollToLab, surroundings } from './surroundings';
  import Text from './Text.svelte';

  type Props = {
    ask: Ask;
    /** The answer so far. */
    draft?: Submission;
    ondraft: (draft: Submission) => void;
    onsubmit: (answer: Submission) => void;
    mark?: Mark;
    /** Takes no more answers. */
    closed?: boolean;
    /** Which of a goal's checks hold right now. */
    met?: boolean[];
    /** The words on the button; none means no button. */
    action?: string;
    children?: Snippet;
  };
  let { ask, draft, ondraft, onsubmit, mark, closed = false, met, action, children }: Props = $props();

  const KICKERS = {
    choice: 'Question',
    fill: 'Work it out',
    goal: 'Your turn',
    write: 'In your own words',
    code: 'Write the code',
  };
  const name = $props.id();
  const { desk } = surroundings();
  const values = $derived(draft?.type === 'fill' ? draft.values : []);
  const answer = $derived<Submission | undefined>(
    ask.type === 'goal' ? desk?.open && { type: 'goal', scenario: desk.open.bench.json } : draft,
  );
  let reply = $state<HTMLElement>();

  function fill(index: number, value: string) {
    const length = ask.type === 'fill' ? ask.blanks.length : 0;
    ondraft({
      type: 'fill',
      values: Array.from({ length }, (_, at) => (at === index ? value : (values[at] ?? ''))),
    });
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (answer) onsubmit(answer);
  }

  $effect(() => {
    if (!mark) return;
    reply?.scrollIntoView({ block: 'nearest' });
    // The button that had the focus is gone once the question closes.
    if (closed && document.activeElement === document.body) reply?.focus({ preventScroll: true });
  });
</script>

{#snippet blank(index: number)}
  {#if ask.type === 'fill'}
    {const { label, unit, options } = $derived(ask.blanks[index])}
    {const field = $derived({
      class: 'input',
      'aria-label': unit ? `${label} (${unit})` : label,
      'aria-invalid': mark?.parts?.[index] === false,
      value: values[index] ?? '',
      disabled: closed,
      oninput: ({ currentTarget }: { currentTarget: { value: string } }) => fill(index, currentTarget.value),
    })}
    <span class="blank" data-blank={index}>
      {#if options}
        <select {...field}>
          <option value="">choose…</option>
          {#each options as option (option)}<option>{option}</option>{/each}
        </select>
      {:else}
        <input {...field} autocomplete="off" autocapitalize="off" maxlength="200" />
      {/if}
      {unit}
      {#if mark?.parts}<Icon name={mark.parts[index] ? 'check' : 'close'} />{/if}
    </span>
  {/if}
{/snippet}

<form class={ask.type} onsubmit={submit} aria-labelledby={name}>
  <p class="eyebrow" id={name}>
    {#if ask.from}
      Remember <a href="lessons/{ask.from.id}">lesson {ask.from.number}</a>?
    {:else}
      {ask.predict ? 'Predict' : KICKERS[ask.type]}
    {/if}
  </p>
  <div class="prompt" id="{name}-prompt"><Text text={ask.prompt} {blank} /></div>

  {#if ask.type === 'choice'}
    <fieldset disabled={closed} aria-labelledby="{name}-prompt">
      {#each ask.options as label, option (option)}
        {const checked = $derived(draft?.type === 'choice' && draft.option === option)}
        <label>
          <input type="radio" {name} {checked} onchange={() => ondraft({ type: 'choice', option })} />{label}
        </label>
      {/each}
    </fieldset>
  {:else if ask.type === 'goal'}
    <ul>
      {#each ask.checks as check, index (index)}
        {const holds = $derived((met ?? mark?.parts)?.[index])}
        <li>
          <span class={['tick', { holds }]} role="img" aria-label={holds ? 'Met' : 'Open'}>
            <Icon name="check" />
          </span>
          <Text text={check} />
        </li>
      {/each}
    </ul>
    {#if action && !closed}
      <button type="button" class="button shortcut" onclick={enterLab}>Go to the lab</button>
    {/if}
  {:else if ask.type === 'write'}
    <textarea
      class="input"
      rows="5"
      maxlength="20000"
      readonly={closed}
      aria-labelledby="{name}-prompt"
      value={draft?.type === 'write' ? draft.text : ''}
      oninput={({ currentTarget }) => ondraft({ type: 'write', text: currentTarget.value })}></textarea>
  {/if}

  {#if action && !closed}<button class="button large primary" disabled={!answer}>{action}</button>{/if}

  <div class="reply" role="status" tabindex="-1" bind:this={reply}>
    {#if mark}
      {#key mark}
        <div class="mark" data-tone={mark.correct ? 'watermark' : 'late'}>
          {#if mark.score === null}
            <b>Your answer is kept.</b>
          {:else if mark.correct}
            <b>
              <Icon name="check" />
              {ask.type === 'goal' || ask.type === 'code' ? 'You did it.' : 'That is right.'}
            </b>
          {:else if !mark.unreadable}
            <b>{ask.predict && (closed || !desk?.view.locked) ? 'The lab says otherwise.' : 'Not yet.'}</b>
          {/if}
          <Text text={mark.feedback} />
          {#if desk?.open && !desk.view.locked && (ask.predict || mark.replay)}
            <button type="button" class="button below" onclick={scrollToLab}>
              See it in the lab <Icon name="down" />
            </button>
          {/if}
        </div>
      {/key}
    {/if}
  </div>
  {@render children?.()}
</form>

<style>
  form,
  fieldset,
  ul {
    display: flex;
    flex-direction: column;
    gap: 0.5rem;
  }
  form {
    gap: 0.75rem;
    padding: 1.125rem 1.25rem 1.25rem;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  .prompt {
    margin-top: -0.375rem;
    font-weight: 500;
  }
  .choice .prompt {
    font-weight: 600;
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
  .prompt:has(:global(table)) {
    margin-inline: -0.25rem;
    padding-inline: 0.25rem;
    overflow-x: auto;
  }
  textarea[readonly] {
    field-sizing: content;
  }
  .blank select {
    width: auto;
    max-width: 13rem;
  }
  ul {
    margin: 0;
    padding: 0;
    font-size: 0.9375rem;
  }
  li {
    display: flex;
    gap: 0.625rem;
  }
  .tick {
    display: grid;
    flex: none;
    place-content: center;
    width: 1.5rem;
    height: 1.5rem;
    border: 1px solid var(--edge);
    border-radius: 50%;
    background: var(--paper);
    color: var(--paper);
    transition: background 0.2s;
  }
  .holds {
    border-color: var(--watermark);
    background: var(--watermark);
  }
  .reply {
    outline: none;
    scroll-margin: 5rem;
  }
  .reply:not(:has(*)) {
    margin-top: -0.75rem;
  }
  .mark {
    padding-left: 0.875rem;
    border-left: 3px solid var(--tone);
    font-size: 0.9375rem;
    animation: appear 0.25s var(--ease);
  }
  b {
    color: var(--tone-text);
    font-weight: 600;
  }
  .below {
    margin-top: 0.5rem;
  }
  /* Split.svelte has the lab beside the text from this width. */
  @container (width >= 56rem) {
    .below {
      display: none;
    }
  }
  @keyframes appear {
    from {
      translate: 0 0.375rem;
    }
  }
</style>
