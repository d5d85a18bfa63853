<!-- Event time across, a lane for each side, and a line between the events of each pair. -->
<script lang="ts">
  import { least, max } from 'd3-array';
  import { SIDES, sideName } from '../../core/join/scenario';
  import { stepSizeOf, type EventJson } from '../../core/streaming';
  import Axis from '../../ui/plot/Axis.svelte';
  import { followPointer } from '../../ui/plot/follow-pointer';
  import Mark from '../../ui/plot/Mark.svelte';
  import { clamp } from '../../ui/plot/scale';
  import { steadyRange } from '../../ui/plot/steady-range';
  import { roundDuration, shortTime, timeTicks, type Domain } from '../../ui/plot/time-ticks';
  import { reading } from '../../ui/reading.svelte';
  import { laneOf } from '../events/chips';
  import Plate from '../events/Plate.svelte';
  import Pending from '../events/Pending.svelte';
  import type { JoinLab } from './state.svelte';
  import { MOST_DRAWN, domainOf, frameOf, stepsInView } from './frame';
  import Ground from './Ground.svelte';
  import Links from './Links.svelte';
  import { layoutOf, windowsInView } from './layout';

  let { lab }: { lab: JoinLab } = $props();
  const id = $props.id();

  let [width, height] = $state([0, 0]);
  let dragged = $state.raw<Domain>();
  const steady = steadyRange();
  const { trace, position } = $derived(lab);
  const unit = $derived(reading.scale);
  const focused = $derived(lab.focused('step'));
  const steps = $derived(stepsInView(trace, position));
  const domain = $derived(dragged ?? steady(domainOf(trace, steps), lab.bench.start));
  const tiers = $derived(1 + (max(windowsInView(trace, steps, trace.steps).spans, ({ tier }) => tier) ?? -1));
  const tierHeight = $derived(Math.min(24 * unit, (0.22 * height) / tiers));
  const frame = $derived.by(() => {
    const [left, top] = [(width < 480 * unit ? 34 : 48) * unit, 4 * unit + tiers * tierHeight];
    return frameOf(trace, domain, { left, right: width - 1, top, bottom: height - 40 * unit, unit });
  });
  const layout = $derived(layoutOf(trace, position, frame, steps, focused));
  const gridMs = $derived(trace.windowed && stepSizeOf(trace.windowed.settings.window));
  const { ticks, format, dated } = $derived(timeTicks(domain, width / (85 * unit), gridMs));
  const size = $derived(steps.length > 40 ? 0.6 : 1);
  const grainMs = $derived(Math.max(1000, roundDuration((domain[1] - domain[0]) / 600)));
  const snapped = (ms: number) => Math.round(ms / grainMs) * grainMs;

  function grab(press: PointerEvent, step: number) {
    lab.select({ type: 'step', index: step });
    if (!lab.canEdit(step)) return;
    const [{ x, left, right, gap }, timeMs] = [frame, trace.timeMs[step]];
    dragged = domain;
    lab.playhead.playing = false;
    followPointer(press, {
      move(now, pressed) {
        const inGap = now.y > gap.y && now.y < gap.y + gap.height;
        const byMs = x.invert(clamp(now.x, left, right)) - x.invert(pressed.x);
        lab.place(step, timeMs + snapped(byMs), inGap ? undefined : frame.sideAt(now.y));
      },
      end: () => (dragged = undefined),
    });
  }

  /** A new event takes the key of the nearest row. */
  async function add({ currentTarget, clientX, clientY, detail }: MouseEvent, side: number) {
    // The second click of a double click adds nothing.
    if (!lab.editable || detail > 1) return;
    const box = (currentTarget as Element).closest('svg')!.getBoundingClientRect();
    const { rowY, ofKey } = frame.lanes[side];
    const { keys } = trace.events;
    const key = least(keys.keys(), (index) => Math.abs(rowY(ofKey(index)) - (clientY - box.top)));
    const like = lab.draft(snapped(frame.x.invert(clientX - box.left)));
    const event = { ...like, key: keys[key ?? 0] ?? like.key, side: SIDES[side] };
    lab.problem = await lab.add(event, position);
  }

  function pendingY(event: EventJson) {
    const { rowY, ofKey } = frame.lanes[laneOf(event)];
    return rowY(ofKey(Math.max(0, trace.events.keys.indexOf(event.key ?? ''))) || 0);
  }

  function onkeydown(event: KeyboardEvent) {
    const letter = event.altKey || event.ctrlKey || event.metaKey ? '' : event.key;
    if (letter === 'w') lab.pick('watermark');
    else if (letter === 's') lab.changeSide(focused);
    else lab.onkey(event, grainMs);
  }
</script>

<div
  class="plot"
  bind:clientWidth={width}
  bind:clientHeight={height}
  style:--travel={dragged ? '0s' : '250ms'}
>
  {#if width && height}
    <svg
      {width}
      {height}
      class={{ editable: lab.editable }}
      role="listbox"
      tabindex="0"
      aria-label="Events of both sides, in order of arrival"
      aria-describedby="{id}-keys"
      aria-activedescendant={layout.spots.some(({ step }) => step === focused)
        ? `${id}-${focused}`
        : undefined}
      {onkeydown}
    >
      <Ground {frame} {layout} {tierHeight} />
      <Axis
        scale={frame.x}
        y={frame.bottom}
        {ticks}
        {format}
        label="Event time{dated ? ', UTC' : ''} →{trace.steps > MOST_DRAWN
          ? ` (arrivals ${steps[0]} to ${steps.at(-1)})`
          : ''}"
      />
      <g aria-hidden="true">
        {#each frame.lanes as { y, height }, side (side)}
          <rect
            role="none"
            class="blank"
            x={frame.left}
            {y}
            width={frame.right - frame.left}
            {height}
            onclick={(click) => add(click, side)}
          />
        {/each}
        {#each layout.notes as note, place (place)}
          {const { text, box, tone, strong } = $derived(note)}
          <Plate label={note} />
          <text
            role="none"
            class={['note', { strong }]}
            data-tone={tone}
            x={box.x}
            y={box.y + 11.5 * unit}
            onpointerdown={() => tone === 'watermark' && lab.pick('watermark')}
          >
            {text}
          </text>
        {/each}
      </g>
      <Links {lab} links={layout.links} />
      {#each layout.spots as { step, x, y, name, label, tone, fate } (step)}
        <g
          id="{id}-{step}"
          role="option"
          tabindex="-1"
          aria-selected={step === focused}
          aria-label="{name}, {sideName(trace.settings, trace.side[step])}, {shortTime(
            trace.timeMs[step],
          )}, {fate}"
          transform="translate({x} {y})"
          onpointerdown={(press) => grab(press, step)}
          onmousedown={(press) => {
            press.preventDefault();
            press.currentTarget.ownerSVGElement!.focus({ preventScroll: true });
          }}
          {...lab.hoverable({ type: 'step', index: step })}
        >
          <circle class={['reach', { lit: step === focused }]} r={14 * size * unit} />
          <Mark {tone} {size} />
          {#if fate.endsWith('no pair') || fate.endsWith('waiting')}<circle
              class="hollow"
              r={(tone === 'late' ? 4 : 5.5) * size * unit}
            />{/if}
        </g>
        {#if label}
          <Plate {label} />
          <text class="label" x={label.box.x} y={label.box.y + 12 * unit} aria-hidden="true">
            <tspan>{name}</tspan>
            {label.detail}
          </text>
        {/if}
      {/each}
      <Pending events={lab.pending} x={frame.across} y={pendingY} />
    </svg>
  {/if}
  <p id="{id}-keys" hidden>
    Up and Down pick an event, and W the watermark.
    {lab.editable
      ? 'Left and Right move it in time, S changes its side, Alt with Up or Down reorders it, and Delete removes it.'
      : ''}
  </p>
</div>

<style>
  .plot {
    position: relative;
    flex: 1;
    min-height: var(--plot-height, 20rem);
  }
  svg {
    position: absolute;
    overflow: visible;
    border-radius: 0.25rem;
    touch-action: pan-y pinch-zoom;
    user-select: none;
  }
  .blank,
  .reach {
    fill: transparent;
  }
  .editable .blank {
    cursor: copy;
  }
  .editable [role='option'] {
    cursor: grab;
  }
  @media (pointer: coarse) {
    .reach:not(.lit) {
      stroke: transparent;
      stroke-width: 1rem;
    }
  }
  .lit {
    fill: var(--paper);
    stroke: var(--ink);
    stroke-width: 0.11rem;
  }
  .hollow {
    fill: var(--paper);
  }
  .note {
    fill: var(--tone-text);
    font-weight: 500;
  }
  .note[data-tone='plain']:not(.strong) {
    fill: var(--quiet);
  }
  .note[data-tone='watermark'] {
    cursor: help;
  }
  .strong {
    font-weight: 700;
  }
  .label,
  .note {
    paint-order: stroke;
    stroke: var(--paper);
    stroke-width: 0.2rem;
    stroke-linejoin: round;
    stroke-opacity: 0.8;
  }
  .label {
    fill: var(--quiet);
    font-size: 0.8125rem;
    pointer-events: none;
  }
  tspan {
    fill: var(--ink);
    font-weight: 600;
  }
</style>
