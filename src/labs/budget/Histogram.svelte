<!-- Counts as columns. A count above 0 always shows, and the last column is the one that ran out of time. -->
<script lang="ts">
  type Props = { counts: readonly number[]; ghost?: readonly number[]; label: string };
  let { counts, ghost = [], label }: Props = $props();

  const most = $derived(Math.max(1, ...counts, ...ghost));
  const topOf = (count: number) => 100 - (count > 0 ? Math.max(4, (100 * count) / most) : 0);
</script>

<svg viewBox="0 0 {counts.length} 100" preserveAspectRatio="none" role="img" aria-label={label}>
  {#each counts as count, place (place)}
    <rect
      class={{ last: place === counts.length - 1 }}
      x={place + 0.08}
      y={topOf(count)}
      width="0.84"
      height={100 - topOf(count)}
    />
  {/each}
  <path class="floor" d="M0 100H{counts.length}" />
  {#if ghost.length > 0}<path d="M0 100{ghost.map((count) => `V${topOf(count)}h1`).join('')}V100" />{/if}
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    height: var(--height, 1.25rem);
    overflow: visible;
  }
  rect {
    fill: var(--on-time);
  }
  .last {
    fill: var(--dropped);
  }
  path {
    fill: none;
    stroke: var(--ink);
    stroke-width: 1.5;
    vector-effect: non-scaling-stroke;
  }
  .floor {
    stroke: var(--edge);
    stroke-width: 1;
  }
</style>
