<script lang="ts">
  import Hatch from './Hatch.svelte';
  import type { Span } from './layout';
  import Piece from './Piece.svelte';

  let { sleeps, measured, ghost }: { sleeps: boolean; measured: boolean; ghost: boolean } = $props();
  const hatch = $props.id();
  const parts = $derived<Span['part'][]>([
    'queue',
    ...(sleeps ? (['sleep'] as const) : []),
    'work',
    'waiting',
    'wasted',
  ]);
</script>

<ul class="hint" aria-label="Legend">
  {#each parts as part (part)}
    <li>
      <svg viewBox="0 0 18 12" aria-hidden="true">
        {#if part === 'wasted'}<Hatch id={hatch} />{/if}
        <Piece {part} {hatch} x={0.5} y={0.5} width={17} height={11} />
      </svg>
      {part}
    </li>
  {/each}
  <li>
    <svg viewBox="0 0 18 12" aria-hidden="true"><path stroke="var(--watermark)" d="M0 6h17m0-5v10" /></svg>its
    deadline
  </li>
  {#if ghost}
    <li>
      <svg viewBox="0 0 18 12" aria-hidden="true">
        <rect fill="var(--edge)" y="5" width="18" height="3" rx="1.5" />
      </svg>before
    </li>
  {/if}
  {#if measured}
    <li>
      <svg viewBox="0 0 18 12" aria-hidden="true"><path stroke="var(--ink)" d="M1 10V4h16v6" /></svg>measured
    </li>
  {/if}
</ul>

<style>
  ul {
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
    height: 0.75rem;
  }
  path {
    fill: none;
    stroke-width: 1.5;
  }
</style>
