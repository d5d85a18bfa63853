<script lang="ts">
  import type { NodeType } from '../../core/freshness/schema';
  import { spoken } from '../../core/time';
  import { refusalText, type Refusal } from '../../ui/controls/refusal';
  import AddMenu from '../../ui/controls/AddMenu.svelte';
  import DataTable from '../../ui/DataTable.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import { showsControl } from '../lab';
  import ArrivalsDialog from './ArrivalsDialog.svelte';
  import { inputsOf, rewired, withNode } from './edits';
  import Graph from './Graph.svelte';
  import NodeDialog from './NodeDialog.svelte';
  import { nodeText, TYPE_NAMES } from './parts';
  import type { Scene } from './scene.svelte';

  let { scene }: { scene: Scene } = $props();

  const { bench, nodes } = $derived(scene);
  const editable = $derived(showsControl(scene.view, 'nodes'));
  let dialog = $state<'node' | 'arrivals'>();
  let refusal = $derived<Refusal>(void bench.json);

  function add(type: NodeType) {
    const next = withNode(bench.json, type, scene.selected);
    refusal = bench.edit(next);
    if (!refusal) scene.pickedId = next.nodes.at(-1)!.id;
  }

  /** Links two nodes, or parts them if they were linked. */
  function link(input: number, reader: number) {
    const [{ id }, node] = [nodes[input], bench.json.nodes[reader]];
    const inputs = inputsOf(node);
    const wanted = inputs.includes(id) ? inputs.filter((other) => other !== id) : [...inputs, id];
    const problem = node.type === 'source' ? undefined : bench.edit(rewired(bench.json, reader, wanted));
    if (node.type === 'source') refusal = `${node.id} is a source, which reads no inputs.`;
    else refusal = problem && `That link was refused: ${problem.message}`;
  }

  function row(place: number) {
    const { id, inputs, delayMs } = nodes[place];
    const hidden = scene.locked && 'hidden';
    const reads = inputs.map((input) => nodes[input].id).join(', ');
    return [
      id,
      nodeText(nodes[place]),
      reads,
      hidden || spoken(delayMs),
      hidden || spoken(scene.hops[place].endToEndMs),
    ];
  }
</script>

<PlotCard title="Pipeline" hint={editable ? 'Drag from a dot to link' : undefined}>
  {#snippet legend()}
    {#if editable}
      <div class="tools">
        <AddMenu label="Add a node" options={TYPE_NAMES} onchoose={add} />
        <button class="button" onclick={() => (dialog = 'node')}>Edit node</button>
        <button class="button" onclick={() => (dialog = 'arrivals')}>Arrivals</button>
      </div>
    {/if}
  {/snippet}
  {#snippet plot()}
    <Graph
      {scene}
      onlink={editable ? link : undefined}
      onopen={() => (dialog = editable ? 'node' : undefined)}
    />
    {#if refusal}<p class="problem" role="alert">{refusalText(refusal)}</p>{/if}
  {/snippet}
  {#snippet table()}
    <DataTable
      --table-height="11rem"
      caption="Nodes"
      columns={['Node', 'Type', 'Reads', 'Delay', 'Lag']}
      count={nodes.length}
      values={row}
      selected={scene.selected}
    />
  {/snippet}
</PlotCard>
{#if dialog === 'node'}<NodeDialog {scene} onclose={() => (dialog = undefined)} />{/if}
{#if dialog === 'arrivals'}<ArrivalsDialog {scene} onclose={() => (dialog = undefined)} />{/if}

<style>
  .tools {
    display: flex;
    align-items: end;
    gap: 0.375rem;
  }
</style>
