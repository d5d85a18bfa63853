<!-- One piece of a bar, in the plot and in its key. -->
<script lang="ts">
  import type { Span } from './layout';

  type Props = { part: Span['part']; x: number; y: number; width: number; height: number; hatch: string };
  let { part, hatch, x, y, width, height }: Props = $props();
</script>

<rect
  {x}
  {y}
  {width}
  {height}
  class={part}
  rx={Math.min(3, height / 4)}
  fill={part === 'wasted' ? `url(#${hatch})` : undefined}
/>

<style>
  .waiting {
    fill: var(--on-time-wash);
    stroke: var(--on-time);
    stroke-opacity: 0.45;
  }
  .queue {
    fill: var(--control-line);
    stroke: var(--edge);
  }
  .sleep {
    fill: var(--late-wash);
    stroke: var(--late);
  }
  .work {
    fill: var(--on-time);
    stroke: var(--on-time);
  }
  .wasted {
    stroke: var(--dropped);
  }
</style>
