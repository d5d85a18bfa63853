<script lang="ts">
  import LagBar from './LagBar.svelte';
  import { PARTS } from './parts';

  const NONE = { endToEndMs: 1, upstreamMs: 0, skewMs: 0, localMs: 0 };
</script>

<ul class="hint" aria-label="Legend">
  {#each PARTS as part (part)}
    <li>
      <svg viewBox="0 0 18 14" aria-hidden="true">
        <LagBar lag={{ ...NONE, [`${part}Ms`]: 1 }} x={1} y={7} height={11} pixelsPerMs={16} />
      </svg>
      {part}
    </li>
  {/each}
  <li>
    <svg viewBox="0 0 18 14" aria-hidden="true"><path d="M0 5.5h10V2l8 5-8 5V8.5H0z" /></svg>
    frontier
  </li>
</ul>

<style>
  ul {
    --scale: 1;
    display: flex;
    flex-wrap: wrap;
    gap: 0.125rem 0.875rem;
    margin: 0;
    padding: 0;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.375rem;
  }
  svg {
    width: 1.125rem;
    fill: var(--watermark);
  }
</style>
