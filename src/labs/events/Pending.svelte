<!-- Inside a plot's SVG: a dashed ring for each event that was sent, until the log acknowledges it. -->
<script lang="ts">
  import { readTime } from '../../core/time';
  import type { EventJson } from '../../core/streaming';
  import { reading } from '../../ui/reading.svelte';

  type Props = { events: readonly EventJson[]; x: (ms: number) => number; y: (event: EventJson) => number };
  let { events, x, y }: Props = $props();

  const MOST_DRAWN = 40;
</script>

{#each events.slice(0, MOST_DRAWN) as event (event)}
  <circle data-pending cx={x(readTime(event.time)!)} cy={y(event)} r={7 * reading.scale} />
{/each}

<style>
  circle {
    fill: var(--paper);
    stroke: var(--ink);
    stroke-width: 0.1rem;
    stroke-dasharray: 0.2rem 0.15rem;
  }
</style>
