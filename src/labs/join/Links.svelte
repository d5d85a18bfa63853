<!-- A line for each pair: solid and lettered once it is out, dashed while its window waits. -->
<script lang="ts">
  import Pill from '../../ui/plot/Pill.svelte';
  import type { JoinLab } from './state.svelte';
  import type { Layout } from './layout';

  let { lab, links }: { lab: JoinLab; links: Layout['links'] } = $props();
  const [step, pair] = $derived([lab.focused('step'), lab.focused('pair')]);
</script>

<g aria-hidden="true">
  {#each links as { id, path, pairs, left, right } (id)}
    <path
      d={path}
      class={{ waiting: !pairs.length, lit: pairs.includes(pair) || left === step || right === step }}
    />
  {/each}
  {#each links as { id, box, text, pairs } (id)}
    {const focus = $derived({ type: pairs.length ? 'pair' : 'watermark', index: pairs.at(-1) ?? 0 } as const)}
    {#if box}
      <g role="none" onpointerdown={() => lab.select(focus)} {...lab.hoverable(focus)}>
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
