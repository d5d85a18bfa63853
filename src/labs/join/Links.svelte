<!-- A line for each pair: solid and lettered once it is out, dashed while its window waits. -->
<script lang="ts">
  import Pill from '../../ui/plot/Pill.svelte';
  import { WATERMARK, type Desk } from './desk.svelte';
  import type { Scene } from './scene';

  let { desk, links }: { desk: Desk; links: Scene['links'] } = $props();
  const [step, pair] = $derived([desk.focused('step'), desk.focused('row')]);
</script>

<g aria-hidden="true">
  {#each links as { id, path, pairs, left, right } (id)}
    <path
      d={path}
      class={{ waiting: !pairs.length, lit: pairs.includes(pair) || left === step || right === step }}
    />
  {/each}
  {#each links as { id, box, text, pairs } (id)}
    {const focus = $derived(pairs.length ? ({ type: 'row', index: pairs.at(-1)! } as const) : WATERMARK)}
    {#if box}
      <g
        role="none"
        onpointerdown={() => desk.pick(focus)}
        onpointerenter={() => (desk.hovered = focus)}
        onpointerleave={() => (desk.hovered = undefined)}
      >
        <Pill {box} {text} tone="plain" solid={pairs.length > 0} />
      </g>
    {/if}
  {/each}
</g>

<style>
  path {
    fill: none;
    stroke: var(--on-time);
    stroke-width: 0.11rem;
    pointer-events: none;
  }
  .lit {
    stroke-width: 0.19rem;
  }
  .waiting {
    stroke: var(--edge);
    stroke-width: 0.11rem;
    stroke-dasharray: 0.3rem 0.25rem;
  }
  g g {
    cursor: help;
  }
</style>
