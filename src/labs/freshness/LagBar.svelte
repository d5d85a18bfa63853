<!-- A lag as a stacked bar inside an SVG. What is inherited is a thin line, so what a node adds stands out. -->
<script lang="ts">
  import type { Lag } from '../../core/freshness/journey';
  import { spoken } from '../../core/time';
  import { labelWidth } from '../../ui/plot/fitted';
  import { reading } from '../../ui/reading.svelte';
  import { PART_FILLS, stacked } from './parts';

  type Props = {
    lag: Lag;
    x: number;
    /** The middle of the bar. */
    y: number;
    height: number;
    pixelsPerMs: number;
    /** How much of the lag has gone by. */
    untilMs?: number;
    labelled?: boolean;
  };
  let { lag, x, y, height, pixelsPerMs, untilMs = Infinity, labelled = false }: Props = $props();
</script>

{#each stacked(lag) as { part, fromMs, toMs } (part)}
  {const shownMs = $derived(Math.min(toMs, untilMs) - fromMs)}
  {#if shownMs > 0}
    {const left = $derived(x + fromMs * pixelsPerMs)}
    {const width = $derived(Math.max(1.5, shownMs * pixelsPerMs))}
    {const thickness = $derived(part === 'upstream' ? Math.max(2, height / 4) : height)}
    <rect
      class={part}
      x={left}
      y={y - thickness / 2}
      {width}
      height={thickness}
      rx={Math.min(3, thickness / 2)}
      fill={PART_FILLS[part]}
    />
    {#if labelled && part !== 'upstream'}
      {const label = $derived(
        [`${part} ${spoken(toMs - fromMs)}`, part].find(
          (text) => labelWidth(text) * reading.scale + 4 < width,
        ),
      )}
      {#if label && untilMs >= toMs}<text class={part} x={left + width / 2} {y} dy="0.35em">
          {label}
        </text>{/if}
    {/if}
  {/if}
{/each}

<style>
  /* Skew is a wait with nothing being done, so it is drawn hollow. */
  rect.skew {
    fill: var(--late-wash);
    stroke: var(--late);
    stroke-width: calc(1.5px * var(--scale, 1));
  }
  text {
    fill: var(--paper);
    font-weight: 500;
    text-anchor: middle;
  }
  text.skew {
    fill: var(--late-text);
  }
</style>
