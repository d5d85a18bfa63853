<!-- A log and a text field, so that selection, screen readers and phone keyboards work as they do elsewhere. -->
<script lang="ts">
  import { tick } from 'svelte';
  import Card from '../Card.svelte';
  import { LAB_ADDRESS } from './messages';
  import type { Shell } from './shell.svelte';

  let { shell }: { shell: Shell } = $props();

  let text = $state('');
  let input: HTMLTextAreaElement;
  let screen: HTMLElement;
  /** How far back in the history the field is, and what was typed before going there. */
  let recalled = { steps: 0, draft: '' };

  $effect(() => void shell.warm());
  $effect(() => {
    void [shell.entries, text];
    screen.scrollTop = screen.scrollHeight;
  });

  async function submit() {
    const command = text;
    if (!command.trim()) return;
    if (/(\\|\||&&)\s*$/.test(command)) return void (text += '\n');
    text = '';
    recalled.steps = 0;
    const { unfinished } = await shell.run(command);
    if (unfinished) text = `${command}\n${text}`;
  }

  async function recall(change: number) {
    const steps = recalled.steps + change;
    if (steps < 0 || steps > shell.history.length) return;
    recalled = { steps, draft: recalled.steps === 0 ? text : recalled.draft };
    text = steps === 0 ? recalled.draft : shell.history.at(-steps)!;
    await tick();
    input.setSelectionRange(text.length, text.length);
  }

  function cancel() {
    if (shell.busy) shell.interrupt();
    else text = '';
    recalled.steps = 0;
  }

  function actionOf({ key, ctrlKey, shiftKey, isComposing }: KeyboardEvent) {
    const { selectionStart: from, selectionEnd: to } = input;
    if (isComposing || shiftKey) return undefined;
    if (key === 'Enter') return submit;
    if (ctrlKey && key === 'c' && from === to) return cancel;
    if (ctrlKey && key === 'l') return () => shell.clear();
    const untouched =
      recalled.steps > 0 && text === shell.history.at(-recalled.steps) && from === text.length;
    if (key === 'ArrowUp' && (untouched || !text.slice(0, from).includes('\n'))) return () => recall(1);
    if (key === 'ArrowDown' && !text.slice(to).includes('\n')) return () => recall(-1);
    return undefined;
  }

  function onkeydown(event: KeyboardEvent) {
    const action = actionOf(event);
    if (action) event.preventDefault();
    void action?.();
  }

  function onpointerup({ target, pointerType }: PointerEvent) {
    if (pointerType === 'mouse' && target !== input && getSelection()?.isCollapsed)
      input.focus({ preventScroll: true });
  }
</script>

<Card title="Terminal" hint="{LAB_ADDRESS} is your own lab">
  {#snippet actions()}
    <!-- One button, so that the focus stays when a command ends. -->
    <button
      class={['button', { plain: !shell.busy }]}
      onclick={() => (shell.busy ? (shell.interrupt(), input.focus()) : shell.clear())}
    >
      {shell.busy ? 'Stop' : 'Clear'}
    </button>
  {/snippet}
  <!-- svelte-ignore a11y_no_static_element_interactions -->
  <div class="screen" bind:this={screen} {onpointerup}>
    <div role="log" aria-label="Terminal output" aria-busy={shell.busy}>
      {#each shell.entries as { id, command, result } (id)}
        <div class="entry">
          <pre class="command">{command}</pre>
          {#if result?.output}<pre data-stream="output">{result.output}</pre>{/if}
          {#if result?.errors}<pre class="errors">{result.errors}</pre>{/if}
        </div>
      {/each}
    </div>
    <div class="command prompt" data-text={text}>
      <textarea
        bind:this={input}
        bind:value={text}
        rows="1"
        aria-label="Shell command"
        placeholder={shell.entries.length > 0 ? '' : 'Press Run in the text, or type here'}
        autocapitalize="off"
        autocomplete="off"
        spellcheck="false"
        enterkeyhint="send"
        {...{ autocorrect: 'off' }}
        {onkeydown}></textarea>
    </div>
  </div>
</Card>

<style>
  .screen {
    position: relative;
    flex: auto;
    height: 4rem;
    padding: 0.5rem 0.75rem;
    overflow-y: auto;
    border-radius: var(--radius-small);
    background: var(--sunken);
    font: 0.8125rem / 1.25rem var(--mono);
    cursor: text;
  }
  .screen:focus-within {
    box-shadow: 0 0 0 2px var(--ink);
  }
  pre,
  textarea,
  .prompt::after {
    margin: 0;
    padding: 0;
    font: inherit;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .entry {
    margin-bottom: 0.375rem;
  }
  .command {
    position: relative;
    padding-left: 2ch;
    color: var(--quiet);
  }
  .command::before {
    position: absolute;
    left: 0;
    content: '$' / '';
  }
  [data-stream] {
    font-weight: 600;
  }
  .errors {
    color: var(--dropped-text);
  }
  /* A hidden copy of the text gives the field its height. */
  .prompt {
    display: grid;
    color: var(--ink);
  }
  .prompt::after {
    grid-area: 1 / 1;
    visibility: hidden;
    content: attr(data-text) ' ';
  }
  textarea {
    grid-area: 1 / 1;
    min-width: 0;
    min-height: 1.5rem;
    overflow: hidden;
    border: 0;
    outline: none;
    background: none;
    resize: none;
  }
  textarea::placeholder {
    color: var(--quiet);
  }
  @media (pointer: coarse) {
    /* Phones zoom the page on a field with smaller text. */
    .prompt {
      font-size: 1rem;
    }
  }
</style>
