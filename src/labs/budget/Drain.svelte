<!-- The budget that is truly left, running down to the deadline, with what each hop believed as a dot. -->
<script lang="ts">
  import { receivedMs } from '../../core/budget/measures';
  import type { Attempt } from '../../core/budget/request';
  import { millis } from '../../core/time';
  import { clamp, linear, type Scale } from '../../ui/plot/scale';
  import { reading } from '../../ui/reading.svelte';

  type Props = {
    x: Scale;
    top: number;
    bottom: number;
    budgetMs: number;
    nowMs: number;
    started: readonly Attempt[];
    focus: Attempt | undefined;
  };
  let { x, top, bottom, budgetMs, nowMs, started, focus }: Props = $props();

  const MOST_DOTS = 12;
  const unit = $derived(reading.scale);
  const y = $derived(linear([0, budgetMs], [bottom, top]));
  const endMs = $derived(Math.min(budgetMs, x.domain[1]));
  const atMs = $derived(Math.min(nowMs, endMs));
  const point = (ms: number) => `${x(ms)} ${y(budgetMs - ms)}`;
  const under = (fromMs: number, toMs: number) => `M${point(fromMs)}L${point(toMs)}V${bottom}H${x(fromMs)}z`;
  const LABEL_WIDTH = 96;
  // Near the end it stays to the left of the deadline, and above the slope there.
  const labelLeft = $derived(Math.min(x(atMs) + 10 * unit, x(endMs) - LABEL_WIDTH * unit));
</script>

<g aria-hidden="true" style:--unit={unit}>
  <path class="spent" d={under(0, atMs)} />
  <path class="left" d={under(atMs, endMs)} />
  <path class="slope" d="M{point(0)}L{point(endMs)}" />
  {#each started.filter((attempt) => started.length <= MOST_DOTS || attempt === focus) as attempt (attempt.index)}
    {const cx = $derived(x(attempt.startMs!))}
    {const cy = $derived(clamp(y(receivedMs(attempt)), top - 10 * unit, bottom))}
    <path class="error" d="M{cx} {cy}V{y(Math.max(0, budgetMs - attempt.startMs!))}" />
    <circle class={{ focus: attempt === focus }} {cx} {cy} r={(attempt === focus ? 5 : 3.5) * unit} />
  {/each}
  {#if atMs < budgetMs}
    <text x={labelLeft} y={y(budgetMs - x.invert(labelLeft)) - 6 * unit}>
      {millis(Math.round(budgetMs - atMs))} left
    </text>
  {/if}
</g>

<style>
  .spent {
    fill: var(--sunken);
  }
  .left {
    fill: var(--watermark-wash);
  }
  .slope,
  .error {
    fill: none;
    stroke: var(--watermark);
    stroke-linecap: round;
  }
  .slope {
    stroke-width: calc(2px * var(--unit));
  }
  circle {
    fill: var(--paper);
    stroke: var(--watermark);
    stroke-width: calc(1.5px * var(--unit));
  }
  .focus {
    fill: var(--watermark);
  }
  text {
    fill: var(--watermark-text);
    stroke: var(--paper);
    stroke-width: 4;
    font-size: 0.8125rem;
    font-weight: 600;
    paint-order: stroke;
  }
</style>
