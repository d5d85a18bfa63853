<script lang="ts">
  import { labs } from '../../labs/labs';
  import Icon from '../../ui/Icon.svelte';
</script>

<ul>
  {#each labs as { kind, title, summary } (kind)}
    <li>
      <a href="lab/{kind}">
        <b>{title} <Icon name="right" /></b>
        <span class="quiet">{summary}</span>
      </a>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr));
    gap: 0.75rem;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  a {
    display: grid;
    align-content: start;
    gap: 0.375rem;
    height: 100%;
    padding: 1.125rem 1.25rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
    font-size: 0.9375rem;
    text-decoration: none;
  }
  a:hover {
    border-color: var(--ink);
  }
  b {
    display: flex;
    justify-content: space-between;
    font-size: 1rem;
    font-weight: 600;
  }
</style>
