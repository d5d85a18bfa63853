<!-- Event time across, arrival down. A short run is drawn in SVG; a long one is painted, and can be zoomed. -->
<script lang="ts" module>
  /** `timeline` has events alone, `buckets` adds their windows, and `plot` the watermark and the rows. */
  export type Layers = 'timeline' | 'buckets' | 'plot';

  let loaded = $state.raw<typeof import('./windowed')>();
  const loadWindowed = async () => (loaded = await import('./windowed'));
</script>

<script lang="ts">
  import { isCalendarTime } from '../../../core/time';
  import { NONE, clockOf, stepSizeOf, type Trace } from '../../../core/streaming';
  import { whenIdle } from '../../../ui/idle';
  import { reading } from '../../../ui/reading.svelte';
  import type { Desk } from '../desk.svelte';
  import { stepName, stepTime, verdictWords } from '../names';
  import Axes from './Axes.svelte';
  import { showsClock } from './clock';
  import Drawing from './Drawing.svelte';
  import { frameOf, type Zoom } from './frame';
  import type { Hands } from './hands.svelte';
  import { type Domain } from '../../../ui/plot/time-ticks';
  import { domainOf } from './time-axis';

  type Props = {
    desk: Desk;
    layers?: Layers;
    /** Another engine's run of the same events, to draw in place of the desk's. */
    other?: Trace;
    /** A step to point out across the plot. */
    marked?: number;
    label?: string;
  };
  let { desk, layers = 'plot', other, marked, label = 'Events' }: Props = $props();
  const id = $props.id();

  const MOST_DRAWN = { steps: 80, windows: 240 };

  let [width, height] = $state([0, 0]);
  let surface = $state<HTMLElement>();
  let hands = $state.raw<Hands>();
  let zoom = $state.raw<Zoom>();
  const trace = $derived(other ?? desk.trace);
  const { settings, events, steps } = $derived(trace);
  const position = $derived(Math.min(desk.position, steps));
  const unit = $derived(reading.scale);
  const dense = $derived(steps > MOST_DRAWN.steps || trace.windows.length > MOST_DRAWN.windows);
  const key = $derived(desk.key === undefined ? NONE : events.keys.indexOf(desk.key));
  const focus = $derived(other && desk.focus?.type !== 'step' ? undefined : desk.focus);
  const focused = $derived(desk.focused('step'));

  // The axis holds still through a drag, and for as long as it still suits the run.
  let held: Domain | undefined;
  const domain = $derived.by(() => {
    const fit = domainOf((desk.view.axesOf as Trace | undefined) ?? desk.trace);
    const suits =
      held && held[0] <= fit[0] && held[1] >= fit[1] && fit[1] - fit[0] > 0.7 * (held[1] - held[0]);
    return (held = held && (suits || hands?.dragging) ? held : fit);
  });
  const bare = $derived(dense || layers === 'timeline');
  const windowed = $derived(bare ? undefined : loaded);
  $effect.pre(() => (bare ? whenIdle(loadWindowed) : void loadWindowed()));
  const slots = $derived(windowed?.slotsOf(trace, domain, key) ?? []);
  const narrow = $derived(width < 480 * unit || !!other);
  const clockMs = $derived(
    showsClock(trace) || desk.view.panels?.includes('clock') ? clockOf(trace) : undefined,
  );
  const frame = $derived.by(() => {
    const lanes = Math.max(0, ...slots.map(({ lane }) => lane)) + 1;
    const top =
      (windowed && slots.length ? Math.min(lanes * windowed.LANE_HEIGHT * unit, 0.34 * height) : 0) +
      8 * unit;
    const left =
      ((narrow ? 0 : 22) +
        (clockMs ? (isCalendarTime(clockMs[0]) ? 88 : 62) : 14 + 8 * String(steps).length)) *
      unit;
    const edges = { left, right: width - 1, top, bottom: height - (other ? 22 : 40) * unit, unit };
    return frameOf(edges, domain, steps, dense ? zoom : undefined);
  });

  // A plot that is only watched can wait for them. A finger gives no warning, so a touch screen has them at once.
  async function loadHands() {
    const { Hands } = await import('./hands.svelte');
    if (!surface) return;
    hands ??= new Hands(
      surface,
      () => desk,
      () => frame,
      () => (other ? undefined : desk.editable && !dense ? 'adds' : 'picks'),
    );
    hands.catchUp(early.splice(0));
  }
  /** What was done on the plot while they were loading. */
  const early: Event[] = [];
  const keep = (event: Event) => early.push(event);
  const waiting = {
    onpointerdown: keep,
    onpointermove: keep,
    onpointerup: keep,
    onpointercancel: keep,
    onkeydown: keep,
  };
  $effect(() => {
    if (desk.editable || dense || navigator.maxTouchPoints) void loadHands();
    else whenIdle(loadHands);
  });

  const option = (step: number) => ({
    id: `${id}-${step}`,
    'aria-label': [
      stepName(trace, step),
      stepTime(trace, step),
      layers === 'plot' && verdictWords(trace, trace.verdict[step]),
    ]
      .filter(Boolean)
      .join(', '),
  });
</script>

<div
  class="plot"
  bind:clientWidth={width}
  bind:clientHeight={height}
  style:--pace={1 / Math.max(1, desk.playhead.speed, steps / 16)}
>
  {#if dense && height && surface && hands}
    {#await import('../dense/Painting.svelte') then { default: Painting }}
      <Painting {trace} {position} {frame} {layers} {key} {focus} {surface} {hands} bind:zoom />
    {/await}
  {/if}
  <div
    bind:this={surface}
    class={[
      'surface',
      desk.editable && !dense && 'editable',
      hands?.overMark && (desk.canEdit(focused) ? 'grabs' : 'over'),
    ]}
    role="listbox"
    tabindex="0"
    aria-label="{label}, in order of arrival"
    aria-describedby="{id}-keys"
    aria-activedescendant={focused >= 0 && focused < position ? `${id}-${focused}` : undefined}
    onpointerenter={loadHands}
    onfocus={loadHands}
    {...hands?.handlers ?? waiting}
  >
    {#if height && (bare || windowed)}
      <svg {width} {height} role="none">
        {#if marked !== undefined}
          <rect
            class="marked"
            x="1"
            y={frame.y(marked)}
            width={width - 2}
            height={frame.y(1) - frame.y(0)}
            rx="4"
          />
        {/if}
        <Axes
          {frame}
          steps={clockMs ? position : steps}
          {focused}
          {narrow}
          {clockMs}
          title={other
            ? undefined
            : settings.clock === 'event'
              ? 'Event time (when it happened)'
              : 'Processing time (when it arrived)'}
          gridMs={stepSizeOf(settings.window)}
        />
        {#if !dense}
          <Drawing
            {trace}
            {position}
            {frame}
            {slots}
            {windowed}
            {focus}
            {key}
            {option}
            judged={layers === 'plot'}
            previous={other ? undefined : desk.bench.previous}
            movable={desk.canEdit(focused)}
          />
        {:else if focused >= 0}
          <g role="option" aria-selected="true" {...option(focused)} />
        {/if}
      </svg>
    {/if}
  </div>
  <p id="{id}-keys" hidden>
    Up and Down pick an event.
    {desk.canEdit(focused) ? 'Left and Right move it in time.' : ''}
    {desk.editable ? 'Alt with Up or Down reorders it, and Delete removes it.' : ''}
  </p>
</div>

<style>
  .plot {
    position: relative;
    flex: 1;
    min-height: var(--plot-height, 17rem);
  }
  .surface {
    position: absolute;
    inset: 0;
    border-radius: 0.25rem;
    touch-action: pan-y pinch-zoom;
    user-select: none;
  }
  .editable {
    cursor: copy;
  }
  .over {
    cursor: pointer;
  }
  .grabs {
    cursor: grab;
  }
  svg {
    position: absolute;
    overflow: visible;
  }
  .marked {
    fill: var(--sunken);
    stroke: var(--ink);
    stroke-dasharray: 4 3;
  }
</style>
