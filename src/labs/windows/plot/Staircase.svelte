<!-- A watermark. Below `freshY` it is drawn in as the latest arrival lands. -->
<script lang="ts">
  import { stairsPath, type Tread } from './stairs';

  type Props = {
    treads: Tread[];
    left: number;
    look?: 'main' | 'task' | 'lane' | 'idle' | 'clock' | 'ghost';
    freshY?: number;
  };
  let { treads, left, look = 'main', freshY }: Props = $props();
</script>

<path class={look} d={stairsPath(treads, left, -Infinity, freshY)} />
{#if freshY !== undefined}
  {#key freshY}<path class="{look} fresh" pathLength="1" d={stairsPath(treads, left, freshY)} />{/key}
{/if}

<style>
  path {
    fill: none;
    stroke: var(--watermark);
    stroke-width: 0.1875rem;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .task {
    stroke-width: 0.125rem;
  }
  .lane,
  .idle,
  .clock,
  .ghost {
    stroke-width: 0.08rem;
  }
  .idle {
    stroke-dasharray: 1 0.3rem;
  }
  .clock,
  .ghost {
    stroke: var(--edge);
    stroke-dasharray: 0.3rem;
  }
  .clock {
    stroke-dasharray: 0.5rem 0.25rem 1px 0.25rem;
  }
  .fresh {
    animation: draw calc(250ms * var(--pace, 1)) calc(300ms * var(--pace, 1)) ease-out backwards;
  }
  @keyframes draw {
    from {
      stroke-dasharray: 1 2;
      stroke-dashoffset: 1.01;
    }
    to {
      stroke-dasharray: 1 2;
      stroke-dashoffset: 0;
    }
  }
</style>
