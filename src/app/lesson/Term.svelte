<!-- A word that wears its mark from the plot, and explains itself under its own line. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Word } from '../../lesson/model';
  import Glyph from '../../ui/plot/Glyph.svelte';

  let { word, children }: { word: Word; children: Snippet } = $props();
  let open = $state(false);
</script>

<button type="button" data-tone={word.mark ?? ''} aria-expanded={open} onclick={() => (open = !open)}>
  {#if word.mark}<Glyph tone={word.mark} />{/if}{@render children()}
</button>{#if open}<span role="note"><b>{word.term}:</b> {word.meaning}</span>{/if}

<style>
  button {
    padding: 0;
    border: 0;
    background: none;
    color: var(--tone-text);
    font-weight: 600;
    text-decoration: underline dotted var(--edge);
    text-underline-offset: 0.25em;
  }
  :global(span):has(> button) {
    white-space: nowrap;
  }
  button,
  span {
    white-space: normal;
  }
  button :global(svg) {
    margin-right: 0.2em;
  }
  span {
    float: left;
    width: 100%;
    margin: 0.375rem 0;
    padding: 0.5rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: var(--radius-small);
    background: var(--sunken);
    font-size: 0.875rem;
    font-weight: 400;
    line-height: 1.5;
  }
</style>
