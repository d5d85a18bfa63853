<!-- Totals with no split, as a plain monitor has them. A prediction is made from it, so it stays on show. -->
<script lang="ts">
  import { max } from 'd3-array';
  import { spoken } from '../../core/time';
  import Card from '../../ui/Card.svelte';
  import type { FreshnessLab } from './state.svelte';

  let { lab }: { lab: FreshnessLab } = $props();

  const highestMs = $derived(max(lab.hops, (hop) => hop.endToEndMs));
  const highest = $derived(lab.hops.findLastIndex((hop) => hop.endToEndMs === highestMs));
  const share = (ms: number) => `${Math.min(100, (100 * ms) / lab.fullBarMs)}%`;
</script>

<Card title="Monitor" hint="The lag of each node" grow>
  <div>
    {#each lab.nodes as { id }, place (id)}
      {const lagMs = $derived(lab.hops[place].endToEndMs)}
      {const wasMs = $derived(lab.lagBefore(id)?.endToEndMs ?? lagMs)}
      <button aria-pressed={place === lab.selected} onclick={() => lab.pickNode(place)}>
        <span class="name">
          {id}{#if place === highest}<small>highest</small>{/if}
        </span>
        <span class="well">
          {#if wasMs !== lagMs}<span class="ghost" style:height={share(wasMs)}></span>{/if}
          <span class={['column', { highest: place === highest }]} style:height={share(lagMs)}>
            <b>{spoken(lagMs)}</b>
          </span>
        </span>
      </button>
    {/each}
  </div>
</Card>

<style>
  div {
    display: flex;
    flex: 1;
    justify-content: center;
    gap: min(4%, 4rem);
    min-height: var(--plot-height, 20rem);
    padding-top: 2rem;
  }
  button {
    display: flex;
    flex: 0 1 10.25rem;
    flex-direction: column-reverse;
    min-width: 0;
    padding: 0;
    border: 0;
    background: none;
  }
  [aria-pressed='true'] .name {
    box-shadow: inset 0 0.1875rem var(--on-time);
  }
  .name {
    height: 2.75rem;
    padding-top: 0.25rem;
    overflow: hidden;
    font-size: 0.875rem;
    font-weight: 600;
    text-overflow: ellipsis;
  }
  small {
    display: block;
    color: var(--quiet);
    font-size: 0.75rem;
    font-weight: 400;
  }
  .name,
  .well {
    width: 100%;
  }
  .well {
    position: relative;
    flex: 1;
  }
  .well > span {
    position: absolute;
    inset: auto 0 0;
    border-radius: var(--radius-small) var(--radius-small) 0 0;
  }
  .ghost {
    border: 1px dashed var(--edge);
  }
  .column {
    border: 1px solid var(--edge);
    background: var(--closed-wash);
  }
  .highest {
    border-color: var(--ink);
    background: var(--ink);
  }
  b {
    position: absolute;
    inset: auto 50% calc(100% + 1px) auto;
    padding-inline: 0.125rem;
    translate: 50%;
    background: var(--paper);
    font-size: min(1.25rem, 5cqw);
    font-weight: 600;
    white-space: nowrap;
  }
</style>
