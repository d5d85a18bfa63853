<!-- The plot of a long run, on a canvas, with pan and zoom. -->
<script lang="ts">
  import { select } from 'd3-selection';
  import { zoom as zoomBehaviour, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
  import { untrack } from 'svelte';
  import { laneOf, type Trace } from '../../../../core/streaming';
  import Icon from '../../../../ui/Icon.svelte';
  import { colour } from '../../../../ui/reading.svelte';
  import type { Focus } from '../../../events/event-lab.svelte';
  import type { Frame, Zoom } from '../frame';
  import type { Gestures } from '../gestures.svelte';
  import { drawnLanes } from '../lanes';
  import { xOfStep } from '../marks';
  import type { Layers } from '../../state.svelte';
  import { paintBands, paintEvents, paintStairs } from './paint';

  type Props = {
    trace: Trace;
    position: number;
    frame: Frame;
    layers: Layers;
    key: number;
    focus: Focus | undefined;
    /** The element that takes the pointer and the keys. */
    surface: HTMLElement;
    gestures: Gestures;
    zoom: Zoom | undefined;
  };
  let { trace, position, frame, layers, key, focus, surface, gestures, zoom = $bindable() }: Props = $props();

  const TOKENS = 'ink on-time late dropped shed watermark on-time-wash late-wash closed-wash'.split(' ');
  const FEWEST_ROWS = 12;

  let canvas: HTMLCanvasElement;
  const { left, right, top, bottom } = $derived(frame);
  const palette = $derived(Object.fromEntries(TOKENS.map((token) => [token, colour(token)])));
  const behaviour = zoomBehaviour<HTMLElement, unknown>()
    .filter((event: MouseEvent) => !event.button && !gestures.dragging)
    .on('zoom', ({ transform }: D3ZoomEvent<HTMLElement, unknown>) => (zoom = transform));

  // Partitions' own lines are told apart only close up, unless they are all there is. They change with the timeline alone.
  const timeline = $derived(trace.watermarkAfterMs);
  const close = $derived(frame.y.domain[1] - frame.y.domain[0] < 1000);
  const lanes = $derived.by(() => {
    void timeline;
    const run = untrack(() => trace);
    return close || run.task ? drawnLanes(run).map((partition) => laneOf(run, partition).watermarkMs) : [];
  });

  $effect(() => {
    select(surface).call(behaviour);
    surface.addEventListener('keydown', onkeydown);
    return () => {
      select(surface).call(behaviour.transform, zoomIdentity).on('.zoom', null);
      surface.removeEventListener('keydown', onkeydown);
    };
  });

  $effect(() => {
    const area: [[number, number], [number, number]] = [
      [left, top],
      [right, bottom],
    ];
    behaviour
      .extent(area)
      .translateExtent(area)
      .scaleExtent([1, Math.max(8, trace.steps / FEWEST_ROWS)]);
  });

  $effect(() => {
    const density = devicePixelRatio;
    const [width, height] = [Math.round(right * density), Math.round(bottom * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d')!;
    const subject = { trace, position, frame, key, palette };
    context.clearRect(0, 0, width, height);
    context.save();
    context.scale(density, density);
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    if (layers !== 'timeline') paintBands(context, subject);
    paintEvents(context, subject, layers === 'plot');
    if (layers === 'plot') {
      for (const lane of lanes) paintStairs(context, subject, (row) => lane[row - 1] ?? -Infinity);
      if (!trace.task) paintStairs(context, subject);
    }

    context.restore();
    context.beginPath();
  });

  const pointOf = (step: number): [number, number] => [xOfStep(trace, frame, step), frame.y(step + 0.5)];
  const inView = ([x, y]: number[]) => x >= left && x <= right && y >= top && y <= bottom;
  const ring = $derived(focus?.type === 'step' ? pointOf(focus.index) : undefined);
  const window = $derived(
    focus?.type === 'row'
      ? trace.rows.window[focus.index]
      : focus?.type === 'window'
        ? focus.index
        : undefined,
  );

  /** Events lie along a line, so the buttons zoom in on the one halfway down. */
  function zoomBy(times: number) {
    const middle = Math.min(position - 1, Math.floor(frame.y.invert((top + bottom) / 2)));
    if (middle >= 0) centreOn(middle);
    behaviour.scaleBy(select(surface), times);
  }

  function centreOn(step: number) {
    const [x, y] = pointOf(step);
    const { k = 1 } = zoom ?? {};
    behaviour.translateBy(select(surface), ((left + right) / 2 - x) / k, ((top + bottom) / 2 - y) / k);
  }

  const fit = () => behaviour.transform(select(surface), zoomIdentity);

  function onkeydown({ key, ctrlKey, metaKey }: KeyboardEvent) {
    if (ctrlKey || metaKey) return;
    if (key === '+' || key === '=') zoomBy(2);
    else if (key === '-') zoomBy(0.5);
    else if (key === '0') fit();
  }

  // The view follows an event that is picked or arrives out of sight.
  const followed = $derived(
    focus?.type === 'step' && !gestures.overMark && !gestures.press ? focus.index : -1,
  );
  let lastFollowed = -1;
  $effect(() => {
    if (followed < 0 || followed === lastFollowed) return;
    lastFollowed = followed;
    untrack(() => inView(pointOf(followed)) || centreOn(followed));
  });
</script>

<canvas bind:this={canvas} style:width="{right}px" style:height="{bottom}px" aria-hidden="true"></canvas>
<svg width={right} height={bottom} aria-hidden="true">
  {#if ring && inView(ring)}<circle cx={ring[0]} cy={ring[1]} r={10 * frame.unit} />{/if}
  {#if window !== undefined}
    {const x = $derived(frame.across(trace.windows.startMs[window]))}
    <rect
      {x}
      y={top}
      width={Math.max(1, frame.across(trace.windows.endMs[window]) - x)}
      height={bottom - top}
    />
  {/if}
</svg>
<div class="screen-only" role="group" aria-label="Zoom">
  <button class="button icon" aria-label="Zoom in" onclick={() => zoomBy(2)}><Icon name="plus" /></button>
  <button class="button icon" aria-label="Zoom out" onclick={() => zoomBy(0.5)}><Icon name="minus" /></button>
  <button class="button" onclick={fit}>Fit</button>
</div>

<style>
  canvas,
  svg,
  div {
    position: absolute;
    top: 0;
  }
  svg {
    overflow: visible;
  }
  circle,
  rect {
    fill: none;
    stroke: var(--ink);
    stroke-width: 0.1rem;
  }
  div {
    top: 0.75rem;
    right: 0.25rem;
    z-index: 1;
    display: flex;
    gap: 0.25rem;
  }
</style>
