<!-- Engine code with its notes. It opens on the part that holds the settings; Copy takes the whole file. -->
<script lang="ts">
  import type { Code } from '../../../core/windows/code';

  type Props = {
    code: Code;
    /** Scrolls inside the room that it is given, where otherwise it is as tall as its code. */
    fills?: boolean;
  };
  let { code, fills = false }: Props = $props();

  let isWhole = $state(false);
  let listing = $state<HTMLElement>();
  let copied = $state<{ text: string; outcome: string }>();
  const lines = $derived((isWhole ? code.code : code.excerpt).split('\n'));

  async function copy() {
    const text = code.code;
    try {
      await navigator.clipboard.writeText(text);
      copied = { text, outcome: 'Copied the whole file.' };
    } catch {
      isWhole = true;
      getSelection()?.selectAllChildren(listing!.firstElementChild!);
      copied = { text, outcome: 'Selected. Copy it with the keyboard or a long press.' };
    }
  }
</script>

{#if code.code}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
  <div
    class={['listing', { fills }]}
    role="group"
    aria-label="{code.title} code"
    tabindex="0"
    bind:this={listing}
  >
    <!-- A long line breaks after a bracket, and hangs under its own start. -->
    <pre>{#each lines as line, index (index)}<span style:--hang="{line.search(/\S/) + 2}ch"
          >{#each line.split(/(?<=\()(?!\))/) as piece, at (at)}{piece}<wbr />{/each}</span
        >{/each}</pre>
  </div>
  <div class="actions">
    <button class="button" aria-label="Copy {code.title} code" onclick={copy}>Copy</button>
    {#if code.excerpt !== code.code}
      <button class="button" aria-pressed={isWhole} onclick={() => (isWhole = !isWhole)}>Whole file</button>
    {/if}
    <span class="hint" role="status">{copied?.text === code.code ? copied.outcome : ''}</span>
  </div>
{/if}
{#if code.notes.length}
  <p class="hint">{code.notes.join(' ')}</p>
{/if}

<style>
  .listing {
    padding: 0.625rem 0.75rem;
    overflow: auto;
    border-radius: var(--radius-small);
    background: var(--sunken);
    scrollbar-width: thin;
  }
  .fills {
    flex: 1 1 9rem;
    min-height: 9rem;
    contain: size;
  }
  pre {
    margin: 0;
    font-size: 0.75rem;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  pre > span {
    display: block;
    min-height: 1lh;
    padding-left: var(--hang);
    text-indent: calc(-1 * var(--hang));
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem;
  }
  p {
    overflow-wrap: anywhere;
  }
</style>
