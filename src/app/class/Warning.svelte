<!-- Something to know before going on. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { role = 'status', children }: { role?: 'status' | 'alert'; children: Snippet } = $props();
</script>

<div {role} {@attach role === 'alert' && ((box) => box.scrollIntoView({ block: 'nearest' }))}>
  {@render children()}
</div>

<style>
  div {
    display: grid;
    justify-items: start;
    gap: 0.5rem;
    padding: 0.625rem 0.875rem;
    border-radius: var(--radius-small);
    background: var(--late-wash);
    color: var(--late-text);
    font-size: 0.875rem;
    overflow-wrap: anywhere;
    /* Clear of a button below it, and of the page's footer. */
    scroll-margin-bottom: 8rem;
  }
</style>
