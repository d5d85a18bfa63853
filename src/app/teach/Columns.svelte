<!-- A main column, and a narrower one that goes beneath it on a phone. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children, aside }: { children: Snippet; aside: Snippet } = $props();
</script>

<div class="columns">
  <div class="main">{@render children()}</div>
  <div class="aside">{@render aside()}</div>
</div>

<style>
  div {
    display: flex;
    gap: 1rem;
    min-width: 0;
  }
  .columns {
    flex-wrap: wrap;
    align-items: start;
  }
  .main {
    flex: 100 1 28rem;
    flex-direction: column;
  }
  .aside {
    position: sticky;
    top: 1rem;
    flex: 1 1 22rem;
    flex-direction: column;
  }
</style>
