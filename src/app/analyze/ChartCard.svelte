<script lang="ts">
  import type { Chart } from '../../core/advisor/charts';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import { reading } from '../../ui/reading.svelte';
  import Rows from './Rows.svelte';

  let { chart }: { chart: Chart } = $props();

  const HEIGHT = 224;
  let pixels = $state(0);
  const width = $derived(Math.max(200, pixels / reading.scale));
  const { paths, texts } = $derived(chart.draw(width, HEIGHT));
</script>

<PlotCard title={chart.title}>
  {#snippet plot()}
    <div bind:clientWidth={pixels}>
      <svg viewBox="0 0 {width} {HEIGHT}" role="img" aria-label={chart.summary}>
        {#each paths as { look, d }, index (index)}<path class={look} {d} />{/each}
        {#each texts as { x, y, anchor, text, look }, index (index)}
          <text class={look} {x} {y} text-anchor={anchor}>{text}</text>
        {/each}
      </svg>
    </div>
  {/snippet}
  {#snippet table()}<section><Rows table={chart.table} /></section>{/snippet}
</PlotCard>

<style>
  div,
  section {
    min-height: 14rem;
    --table-height: 14rem;
  }
  svg {
    position: absolute;
    width: 100%;
    height: 14rem;
  }
  path {
    fill: none;
  }
  text {
    fill: var(--quiet);
    font-size: 12px;
  }
  .strong {
    fill: var(--ink);
    font-weight: 600;
  }
  .rule {
    stroke: var(--line);
  }
  .axis {
    stroke: var(--edge);
  }
  .area {
    fill: var(--on-time-wash);
  }
  .line {
    stroke: var(--on-time);
    stroke-width: 2;
    stroke-linejoin: round;
  }
  .bar {
    fill: var(--on-time);
  }
  .late {
    fill: var(--late);
  }
  .guide {
    stroke: var(--ink);
    stroke-dasharray: 2 3;
  }
  .spot {
    fill: var(--paper);
    stroke: var(--ink);
    stroke-width: 2;
  }
</style>
