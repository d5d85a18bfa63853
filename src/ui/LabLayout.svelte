<!-- A plot over a deck of cards, with the sandbox's settings at the side. It rearranges for phone and projector. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { reading } from './reading.svelte';

  type Props = { children: Snippet; controls?: Snippet; deck: Snippet; settings?: Snippet };
  let { children, controls, deck, settings }: Props = $props();
</script>

<div class={['layout', { projector: reading.projector }]}>
  <div class="main">
    {@render children()}
    <div class="deck">
      {#if controls}<section class="controls" aria-label="Controls">{@render controls()}</section>{/if}
      {@render deck()}
    </div>
  </div>
  {#if settings}
    <div class="side screen-only">
      <section class="controls" aria-label="Settings">{@render settings()}</section>
    </div>
  {/if}
</div>

<style>
  .layout,
  .main,
  .deck {
    display: flex;
    gap: 0.75rem;
    min-width: 0;
  }
  .layout,
  .main {
    flex: 1;
  }
  .main,
  .deck {
    flex-direction: column;
  }
  .deck:not(:has(*)) {
    display: none;
  }
  .controls {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(12rem, 100%), 1fr));
    align-content: start;
    gap: 0.625rem 1.25rem;
    padding: 0.9375rem 1.125rem 0.875rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
  }
  .side {
    position: relative;
    width: 17.5rem;
  }
  @container lab (width >= 40rem) {
    /* A steady height, so that picking a mark does not move the plot under the pointer. */
    .deck {
      flex-flow: row wrap;
    }
    .deck > :global(*) {
      flex: 1 1 17rem;
      min-height: var(--deck-height, 14rem);
    }
    .deck > :global([aria-label='Why?']) {
      flex-grow: 2;
    }
    .deck > .controls {
      flex-basis: 14.5rem;
    }
    .projector .main {
      --plot-height: 12rem;
      flex-direction: row;
      gap: 0.375rem;
    }
    .projector .deck {
      flex-flow: column;
      gap: 0.375rem;
      width: 31%;
      overflow-y: auto;
      contain: size;
    }
    .projector .deck > :global(*) {
      flex: none;
      min-height: 0;
    }
    .projector .deck > .controls {
      order: 1;
    }
    .projector .controls :global(p.hint) {
      display: none;
    }
  }
  @container lab (width >= 62rem) {
    .side > .controls {
      position: absolute;
      inset: 0;
      overflow-y: auto;
      scrollbar-width: thin;
    }
  }
  @container lab (width < 62rem) {
    .layout {
      flex-direction: column;
    }
    .side {
      width: auto;
    }
  }
</style>
