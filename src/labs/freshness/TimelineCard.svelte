<script lang="ts">
  import { why } from '../../core/freshness/why';
  import { instant } from '../../core/time';
  import { listed } from '../../core/words';
  import DataTable from '../../ui/DataTable.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import Transport from '../../ui/transport/Transport.svelte';
  import { LAG_COLUMNS, lagCells } from './parts';
  import PartsLegend from './PartsLegend.svelte';
  import type { Scene } from './scene.svelte';
  import Timeline from './Timeline.svelte';

  let { scene }: { scene: Scene } = $props();

  const { trace, nodes, hops, nowMs, followedMs } = $derived(scene);
  const hint = $derived(
    nodes.some((_, place) => scene.mayEdit(place, 'stalls')) ? 'Drag along a lane to stall it' : undefined,
  );
  const showing = $derived(nodes.filter((_, place) => hops[place].showMs <= nowMs).map(({ id }) => id));

  function row(place: number) {
    const hop = hops[place];
    const known = [nodes[place].id, instant(trace.journeys.frontiers.passedAt(place, nowMs))];
    if (scene.locked || hop.showMs > nowMs) return [...known, '', 'not yet', '', '', '', '', ''];
    return [
      ...known,
      instant(hop.stampMs),
      instant(hop.showMs),
      ...lagCells(hop),
      why(trace, place, followedMs).sentence,
    ];
  }
</script>

<PlotCard title="Data through the pipeline" {hint}>
  {#snippet legend()}<PartsLegend />{/snippet}
  {#snippet plot()}<Timeline {scene} />{/snippet}
  {#snippet table()}
    <DataTable
      caption="The data that arrived at {instant(followedMs)}, as things stand at {instant(nowMs)}"
      columns={['Node', 'Has passed', 'Stamp', 'Shows at', ...LAG_COLUMNS, 'Why']}
      count={nodes.length}
      values={row}
      selected={scene.selected}
    />
  {/snippet}
  {#snippet footer()}
    <Transport
      playhead={scene.clock}
      name={(position) => instant(scene.clock.timeAt(position))}
      announcement="At {instant(nowMs)} the data from {instant(followedMs)} shows in {listed(showing) ||
        'no node'}."
      history={scene.bench}
    />
  {/snippet}
</PlotCard>
