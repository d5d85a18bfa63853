<!-- What the reviewer found, each fault with its evidence and its fix. -->
<script lang="ts">
  import type { Finding } from '../core/kind';
  import { pathText } from '../core/problem';
  import Icon from './Icon.svelte';

  let { findings }: { findings: readonly Finding[] } = $props();
</script>

{#each findings as { title, evidence, fix, path }, index (index)}
  <article>
    <h3>{title}</h3>
    <p>{evidence}</p>
    <p class="fix">
      <b>Fix.</b>
      {fix}
      {#if path?.length}<code class="quiet">{pathText(path)}</code>{/if}
    </p>
  </article>
{:else}
  <p><Icon name="check" /> The reviewer finds no fault in this run.</p>
{/each}

<style>
  article {
    display: grid;
    gap: 0.375rem;
    padding: 0.75rem 0 0.25rem;
    border-top: 1px solid var(--line);
  }
  h3,
  p {
    font-size: 0.875rem;
  }
  .fix {
    padding: 0.5rem 0.625rem;
    border-radius: var(--radius-small);
    background: var(--sunken);
    overflow-wrap: anywhere;
  }
</style>
