<!-- Stands in for a page that cannot be shown. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<div>
  <h1>{title}</h1>
  <p class="quiet">{@render children()}</p>
  <a class="button large primary" href="./">Go to the course</a>
</div>

<style>
  div {
    display: grid;
    justify-items: start;
    gap: 1rem;
    max-width: 38rem;
    margin: 15vh auto;
    padding: 0 1.25rem;
  }
  p {
    white-space: pre-line;
  }
</style>
