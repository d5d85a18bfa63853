<!-- Wall time across, a lane for each node, and one arrival's way down them. -->
<script lang="ts">
  import { max } from 'd3-array';
  import { instant } from '../../core/time';
  import Axis from '../../ui/plot/Axis.svelte';
  import { labelWidth } from '../../ui/plot/fitted';
  import { clamp, linear } from '../../ui/plot/scale';
  import { reading } from '../../ui/reading.svelte';
  import ArrivalHandle from './ArrivalHandle.svelte';
  import Lane from './Lane.svelte';
  import { nodeText } from './parts';
  import type { Scene } from './scene.svelte';

  let { scene }: { scene: Scene } = $props();

  const [HEAD, FOOT, MOST_LANE] = [28, 24, 160];

  let [width, room, scrolled] = $state([0, 0, 0]);
  const unit = $derived(reading.scale);
  const count = $derived(scene.nodes.length);
  // On a phone the names go above the lanes, which then have the whole width.
  const narrow = $derived(width < 480 * unit);
  const leastLane = $derived((reading.projector ? 24 : 36) + (narrow ? 22 : 0));
  // Past this the lanes scroll, so that the cards under them stay in sight.
  const mostHeight = $derived(reading.projector ? 150 : 420);
  const gutter = $derived(
    narrow
      ? 12 * unit
      : Math.min(
          150,
          20 +
            max(scene.nodes, (node) =>
              Math.max(labelWidth(node.id) * 1.1, labelWidth(nodeText(node)) * 0.9),
            )!,
        ) * unit,
  );
  const laneHeight = $derived(
    clamp((room - (HEAD + FOOT) * unit) / count, leastLane * unit, MOST_LANE * unit),
  );
  const top = $derived(HEAD * unit);
  const bottom = $derived(top + count * laneHeight);
  const x = $derived(linear(scene.span, [gutter, width - 6 * unit]));
  // Two more either side, so that an arrow key always has a lane to go to.
  const inSight = (place: number) =>
    Math.abs(top + (place + 0.5) * laneHeight - scrolled - room / 2) < room / 2 + 2 * laneHeight;
</script>

<div
  class="scroller"
  style:min-height="{Math.min(mostHeight, HEAD + FOOT + count * leastLane) * unit}px"
  bind:clientHeight={room}
  onscrollcapture={(event) => (scrolled = (event.target as Element).scrollTop)}
>
  <div bind:clientWidth={width}>
    {#if width > 0}
      <svg {width} height={Math.floor(bottom + FOOT * unit)} role="group" aria-label="Timeline">
        {#each scene.nodes as node, place (node.id)}
          {#if inSight(place)}
            <Lane {scene} {place} {x} y={top + place * laneHeight} height={laneHeight} {narrow} />
          {/if}
        {/each}
        <Axis scale={x} y={bottom} format={instant} />
        {#if scene.clock.position < scene.clock.length}
          <path class="now" d="M{x(scene.nowMs)} {top}V{bottom}" />
        {/if}
        <ArrivalHandle {scene} {x} />
      </svg>
    {/if}
  </div>
</div>

<style>
  .scroller {
    position: relative;
    flex: 1;
  }
  .scroller > div {
    position: absolute;
    inset: 0;
    display: grid;
    align-content: safe center;
    overflow: hidden auto;
  }
  svg {
    touch-action: pan-y;
    user-select: none;
  }
  .now {
    stroke: var(--ink);
    stroke-width: 0.125rem;
    pointer-events: none;
  }
</style>
