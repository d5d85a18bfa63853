<script lang="ts">
  import type { Tone } from '../../core/why';
  import Glyph from './Glyph.svelte';

  let { items }: { items: readonly { tone: Tone; label: string }[] } = $props();
</script>

<ul aria-label="Legend">
  {#each items as { tone, label } (label)}
    <li><Glyph {tone} />{label}</li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0.125rem 1rem;
    margin: 0;
    padding: 0;
    color: var(--quiet);
    font-size: 0.8125rem;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.375rem;
  }
</style>
