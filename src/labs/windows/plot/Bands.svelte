<!-- Windows as bands that change down the page. Where they overlap they are outlined and see-through. -->
<script lang="ts">
  import type { Box } from '../../../ui/plot/labels';
  import { reading } from '../../../ui/reading.svelte';
  import type { Band } from './bands';

  type Props = { bands: Band[]; empties: Box[]; overlap: boolean; lit: readonly number[] };
  let { bands, empties, overlap, lit }: Props = $props();
  const id = $props.id();
  const pitch = $derived(10 * reading.scale);

  function outlineOf({ parts }: Band) {
    const open = parts.filter(({ state }) => state === 'filling' || state === 'lingering');
    if (!open.length) return '';
    const down = open.map(({ x, y, height }) => `${x} ${y}V${y + height}`);
    const up = open.map(({ x, y, width, height }) => `${x + width} ${y + height}V${y}`).reverse();
    return `M${[...down, ...up].join('L')}z`;
  }
</script>

<pattern {id} width={pitch} height={pitch} patternUnits="userSpaceOnUse">
  <rect class="wash" width={pitch} height={pitch} />
  <circle cx={pitch / 2} cy={pitch / 2} r={pitch / 11} />
</pattern>
<g class={{ overlap }}>
  {#each empties as box, index (index)}<rect class="closed" {...box} />{/each}
  {#each ['closed', 'filling', 'lingering'] as state (state)}
    {#each bands as { ids, parts } (ids[0])}
      {#each parts.filter((part) => part.state === state) as { x, y, width, height }, index (index)}
        {const gap = $derived(width > 8 && !overlap ? 1 : 0)}
        <rect class={state} fill="url(#{id})" x={x + gap} {y} width={width - 2 * gap} {height} />
      {/each}
    {/each}
  {/each}
  {#each bands as band (band.ids[0])}
    <path class={{ lit: band.ids.some((window) => lit.includes(window)) }} d={outlineOf(band)} />
  {/each}
</g>

<style>
  g rect {
    shape-rendering: crispEdges;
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
  .overlap .filling {
    fill: var(--on-time);
    fill-opacity: 0.065;
  }
  .overlap .lingering {
    fill-opacity: 0.8;
  }
  path {
    fill: none;
    stroke: var(--band-outline);
    stroke-linejoin: round;
  }
  .overlap path {
    stroke: var(--on-time);
    stroke-opacity: 0.3;
  }
  g path.lit {
    stroke: var(--on-time);
    stroke-width: 0.1rem;
    stroke-opacity: 1;
  }
</style>
