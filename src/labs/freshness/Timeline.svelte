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
  import type { FreshnessLab } from './state.svelte';

  let { lab }: { lab: FreshnessLab } = $props();

  const [HEAD, FOOT, LEAST_LANE, USUAL_LANE, MOST_LANE] = [28, 24, 24, 36, 160];

  let [width, room, scrolled] = $state([0, 0, 0]);
  const unit = $derived(reading.scale);
  const count = $derived(lab.nodes.length);
  // On a phone the names go above the lanes, which then have the whole width.
  const narrow = $derived(width < 480 * unit);
  const nameHeight = $derived(narrow ? 22 : 0);
  const gutter = $derived(
    narrow
      ? 12 * unit
      : Math.min(
          150,
          20 +
            max(lab.nodes, (node) => Math.max(labelWidth(node.id) * 1.1, labelWidth(nodeText(node)) * 0.9))!,
        ) * unit,
  );
  const laneHeight = $derived(
    clamp((room - (HEAD + FOOT) * unit) / count, (LEAST_LANE + nameHeight) * unit, MOST_LANE * unit),
  );
  const top = $derived(HEAD * unit);
  const bottom = $derived(top + count * laneHeight);
  const x = $derived(linear(lab.span, [gutter, width - 6 * unit]));
  // Two more either side, so that an arrow key always has a lane to go to.
  const inSight = (place: number) =>
    Math.abs(top + (place + 0.5) * laneHeight - scrolled - room / 2) < room / 2 + 2 * laneHeight;
</script>

<div
  class="scroller"
  style:--wanted="{(HEAD + FOOT + count * (USUAL_LANE + nameHeight)) * unit}px"
  bind:clientHeight={room}
  onscrollcapture={(event) => (scrolled = (event.target as Element).scrollTop)}
>
  <div bind:clientWidth={width}>
    {#if width > 0}
      <svg {width} height={Math.floor(bottom + FOOT * unit)} role="group" aria-label="Timeline">
        {#each lab.nodes as node, place (node.id)}
          {#if inSight(place)}
            <Lane {lab} {place} {x} y={top + place * laneHeight} height={laneHeight} {narrow} />
          {/if}
        {/each}
        <Axis scale={x} y={bottom} format={instant} />
        <ArrivalHandle {lab} {x} />
      </svg>
    {/if}
  </div>
</div>

<style>
  .scroller {
    position: relative;
    flex: 1;
    /* Past this the lanes narrow and then scroll, so that the cards under them stay in sight. */
    min-height: min(var(--wanted), var(--plot-height, 26rem));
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
</style>
