<!-- What the marks stand on: the two lanes, the windows between them, and the watermarks. -->
<script lang="ts">
  import { fitted } from '../../ui/plot/fitted';
  import { textWidth } from '../../ui/plot/labels';
  import type { Frame } from './frame';
  import type { Layout } from './layout';

  let { frame, layout, tierHeight }: { frame: Frame; layout: Layout; tierHeight: number } = $props();
  const id = $props.id();
  const { left, right, top, bottom, unit, gap, across } = $derived(frame);
  const overlap = $derived(layout.spans.some(({ tier }) => tier));
</script>

<g aria-hidden="true">
  <pattern {id} width={10 * unit} height={10 * unit} patternUnits="userSpaceOnUse">
    <rect class="wash" width={10 * unit} height={10 * unit} />
    <circle cx={5 * unit} cy={5 * unit} r={0.9 * unit} />
  </pattern>
  {#each frame.lanes as { y, height, names, rowY }, side (side)}
    <rect class="lane" x={left} {y} width={right - left} {height} />
    <rect class="passed" x={left} {y} width={layout.lanes[side].x - left} {height} />
    {#each names as name, row (row)}
      <path class="row" d="M{left} {rowY(row)}H{right}" />
      <text x={left - 8 * unit} y={rowY(row)} dy="0.35em" text-anchor="end">
        {fitted(name, left / unit - 8)}
      </text>
    {/each}
  {/each}
  {#each layout.spans as { name, tier, state, startMs, endMs } (name)}
    {const [from, to] = $derived([across(startMs), across(endMs)])}
    {const y = $derived(top - 8 * unit - tier * tierHeight)}
    <rect class={[state, { overlap }]} fill="url(#{id})" x={from} width={to - from} {...gap} />
    <path class="edge" d="M{from} {top}V{bottom}M{to} {top}V{bottom}" />
    <path class="bracket" d="M{from + 2} {y + 5 * unit}V{y}H{to - 2}v{5 * unit}" />
    {#if to - from > textWidth(name, 12 * unit) && tierHeight > 16 * unit}
      <text class="bounds" x={(from + to) / 2} y={y - 5 * unit}>{name}</text>
    {/if}
  {/each}
  {#if layout.reach}
    {const { x, y, fromMs, toMs, side } = $derived(layout.reach)}
    {const lane = $derived(frame.lanes[side])}
    {const [near, far] = $derived(side ? [lane.y, bottom] : [gap.y, top])}
    <path class="reach" d="M{x} {y}L{across(fromMs)} {near}V{far}H{across(toMs)}V{near}z" />
  {/if}
  {#each frame.lanes as { y, height }, side (side)}
    {#if layout.lanes[side].started}
      <path class="watermark" style:translate="{layout.lanes[side].x}px" d="M0 {y}v{height}" />
    {/if}
  {/each}
  {#if layout.joinMs > -Infinity}
    <path class="watermark join" style:translate="{across(layout.joinMs)}px" d="M0 {top}V{bottom}" />
  {/if}
</g>

<style>
  path {
    fill: none;
  }
  text {
    fill: var(--quiet);
  }
  .bounds {
    fill: var(--ink);
    font-weight: 600;
    text-anchor: middle;
  }
  .lane {
    fill: var(--paper);
    stroke: var(--control-line);
  }
  .passed {
    fill: var(--watermark-wash);
    fill-opacity: 0.6;
  }
  .row,
  .edge {
    stroke: var(--line);
  }
  .row {
    stroke-dasharray: 2 4;
  }
  .bracket {
    stroke: var(--edge);
  }
  .wash {
    fill: var(--late-wash);
  }
  circle {
    fill: var(--late-dots);
  }
  .filling {
    fill: var(--on-time-wash);
  }
  .closed {
    fill: var(--closed-wash);
  }
  .overlap {
    fill-opacity: 0.6;
  }
  .reach {
    fill: var(--on-time);
    fill-opacity: 0.1;
    stroke: var(--on-time);
    stroke-opacity: 0.45;
    stroke-linejoin: round;
  }
  .watermark {
    stroke: var(--watermark);
    stroke-width: 0.09rem;
    transition: translate var(--travel) ease-out;
  }
  .join {
    stroke-width: 0.1875rem;
    stroke-linecap: round;
  }
</style>
