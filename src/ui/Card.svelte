<script lang="ts">
  import type { Snippet } from 'svelte';

  type Props = {
    title: string;
    hint?: string;
    /** Takes up the spare height of a flex column. */
    grow?: boolean;
    actions?: Snippet;
    /** Stays beside the title where the actions need a row of their own. */
    corner?: Snippet;
    children: Snippet;
  };
  let { title, hint, grow = false, actions, corner, children }: Props = $props();
</script>

<section class={{ grow }} aria-label={title}>
  <header>
    <h2>{title}</h2>
    {#if hint}<p class="hint small-print">{hint}</p>{/if}
    {#if actions}<div class="actions">{@render actions()}</div>{/if}
    {#if corner}<div class="corner">{@render corner()}</div>{/if}
  </header>
  <div class="body">{@render children()}</div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    min-width: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
  }
  .grow {
    flex: 1;
  }
  header,
  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 1rem;
  }
  header {
    container: header / inline-size;
    min-height: 2.75rem;
    padding: 0.75rem 1.125rem 0.25rem;
  }
  h2 {
    font-size: 0.875rem;
  }
  .actions,
  .corner {
    margin-left: auto;
  }
  @container header (width >= 44rem) {
    .actions + .corner {
      margin-left: 0;
    }
  }
  @container header (width < 44rem) {
    .actions:has(+ .corner) {
      order: 1;
      margin-left: 0;
    }
    .actions:not(:has(:global(*))) {
      display: none;
    }
  }
  @container header (width < 26rem) {
    .hint:has(~ .corner) {
      order: 1;
    }
  }
  .body {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.5rem;
    min-height: 0;
    padding: 0.25rem 1.125rem 0.875rem;
  }
  @media (width < 40rem) {
    header,
    .body {
      padding-inline: 0.75rem;
    }
  }
</style>
