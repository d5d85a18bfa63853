<script lang="ts">
  import { spoken } from '../../core/time';
  import { fitted, labelWidth } from '../../ui/plot/fitted';
  import { reading } from '../../ui/reading.svelte';
  import { showsPanel } from '../lab';
  import LagBar from './LagBar.svelte';
  import { nodeText } from './parts';
  import type { Scene } from './scene.svelte';

  type Props = {
    scene: Scene;
    place: number;
    x: number;
    y: number;
    width: number;
    height: number;
    /** A link is about to be dropped here. */
    targeted: boolean;
    onopen: () => void;
  };
  let { scene, place, x, y, width, height, targeted, onopen }: Props = $props();

  const unit = $derived(reading.scale);
  const node = $derived(scene.nodes[place]);
  const selected = $derived(place === scene.selected);
  // Naming the slow hop here would answer a lesson's question before its step shows the bars.
  const attributed = $derived(
    !scene.locked && ['lag', 'timeline'].some((name) => showsPanel(scene.view, name)),
  );
  const slow = $derived(attributed && place === scene.slowest.place);
  const total = $derived(scene.locked ? '' : spoken(scene.hops[place].endToEndMs));
  const inner = $derived(width / unit - 20);

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    onopen();
  }
</script>

<g
  class={{ selected: selected || targeted }}
  role="button"
  tabindex="0"
  aria-pressed={selected}
  aria-label="Node {node.id}, {nodeText(node)}{total && `, lags ${total}`}{slow ? ', the slow hop' : ''}"
  transform="translate({x} {y})"
  onfocus={() => scene.pick(place)}
  onclick={() => scene.pick(place)}
  ondblclick={onopen}
  {onkeydown}
  {...scene.pointable(place)}
>
  <rect class="box" {width} {height} rx={8 * unit} />
  <text class="id" x={10 * unit} y={(attributed ? 20 : 23) * unit}>
    {fitted(node.id, inner - labelWidth(total) + 4)}
  </text>
  <text class="total" x={width - 10 * unit} y={(attributed ? 20 : 23) * unit}>{total}</text>
  <text class="kind" x={10 * unit} y={(attributed ? 34 : 39) * unit}>
    {labelWidth(nodeText(node)) < inner * 1.2 ? nodeText(node) : nodeText(node).replace('every ', '')}
  </text>
  {#if attributed}
    <LagBar
      lag={scene.hops[place]}
      x={10 * unit}
      y={43 * unit}
      height={6 * unit}
      pixelsPerMs={(inner * unit) / scene.fullBarMs}
    />
  {/if}
  {#if slow}
    <rect
      class="tag"
      x={width - 70 * unit}
      y={-9 * unit}
      width={64 * unit}
      height={16 * unit}
      rx={8 * unit}
    />
    <text class="slow" x={width - 38 * unit} y={3 * unit}>slow hop</text>
  {/if}
</g>

<style>
  g {
    cursor: pointer;
    outline-offset: 0;
  }
  .box {
    fill: var(--sunken);
    stroke: var(--band-outline);
  }
  g:hover .box {
    stroke: var(--edge);
  }
  g.selected .box {
    fill: var(--paper);
    stroke: var(--ink);
    stroke-width: 0.09375rem;
  }
  .id {
    font-size: 0.8125rem;
    font-weight: 600;
  }
  .total {
    text-anchor: end;
  }
  .kind {
    fill: var(--quiet);
  }
  .tag {
    fill: var(--ink);
  }
  .slow {
    fill: var(--paper);
    font-weight: 500;
    text-anchor: middle;
  }
</style>
