<script lang="ts">
  import { codeOf } from '../../../core/windows/code';
  import { ENGINES } from '../../../core/windows/engines';
  import type { Settings } from '../../../core/windows/scenario';

  let { settings }: { settings: Settings } = $props();
  // A long line breaks after a bracket, and hangs under its own start.
  const lines = $derived(codeOf(settings).code.split('\n'));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
<pre
  role="group"
  aria-label="{ENGINES[settings.engine].title} code"
  tabindex="0">{#each lines as line, index (index)}<span style:--hang="{line.search(/\S/) + 2}ch"
      >{#each line.split(/(?<=\()(?!\))/) as piece, at (at)}{piece}<wbr />{/each}</span
    >{/each}</pre>

<style>
  pre {
    flex: 1 1 9rem;
    min-height: 9rem;
    margin: 0;
    padding: 0.625rem 0.75rem;
    overflow: auto;
    border-radius: var(--radius-small);
    background: var(--sunken);
    font-size: 0.75rem;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    contain: size;
    scrollbar-width: thin;
  }
  span {
    display: block;
    min-height: 1lh;
    padding-left: var(--hang);
    text-indent: calc(-1 * var(--hang));
  }
</style>
