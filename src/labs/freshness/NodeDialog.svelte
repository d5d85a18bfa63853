<script lang="ts">
  import { writeDuration } from '../../core/time';
  import Field from '../../ui/controls/Field.svelte';
  import { refusalText, type Refusal } from '../../ui/controls/refusal';
  import Select from '../../ui/controls/Select.svelte';
  import TimeField from '../../ui/controls/TimeField.svelte';
  import Toggle from '../../ui/controls/Toggle.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { inputsOf, renamed, rewired, withoutNode, withType } from './edits';
  import { TYPE_NAMES } from './parts';
  import type { Scene } from './scene.svelte';

  let { scene, onclose }: { scene: Scene; onclose: () => void } = $props();

  const { bench, selected: place } = $derived(scene);
  const node = $derived(scene.nodes[place]);
  const inputs = $derived(inputsOf(bench.json.nodes[place]));
  let refusal = $state<Refusal>();

  function rename(id: string) {
    const problem = bench.edit(renamed(bench.json, place, id));
    if (!problem) scene.pickedId = id;
    return problem;
  }

  function read(id: string, wanted: boolean) {
    scene.pick(place);
    return bench.edit(
      rewired(bench.json, place, wanted ? [...inputs, id] : inputs.filter((other) => other !== id)),
    );
  }

  function remove() {
    refusal = bench.edit(withoutNode(bench.json, place));
    if (!refusal) onclose();
  }
</script>

<Dialog title="Edit {node.id}" {onclose}>
  <div class="fields">
    <Field label="Name" value={node.id} onchange={(text) => rename(text.trim())} />
    <Select
      label="Type"
      options={TYPE_NAMES}
      value={node.type}
      onchange={(type) => bench.edit(withType(bench.json, place, type))}
    />
    {#if node.type !== 'source'}
      <fieldset>
        <legend class="hint">Reads</legend>
        <div class="fields">
          {#each scene.nodes.filter((other) => other !== node) as { id } (id)}
            <Toggle label={id} checked={inputs.includes(id)} onchange={(wanted) => read(id, wanted)} />
          {/each}
        </div>
      </fieldset>
    {/if}
    <TimeField
      label="History from"
      hint="Its readers cannot split the lag of what it showed before this."
      ms={node.historyFromMs}
      onchange={(ms) => bench.set(['nodes', place, 'historyFrom'], writeDuration(ms))}
    />
  </div>
  <p><button class="button" onclick={remove}>Remove this node</button></p>
  {#if refusal}<p class="problem" role="alert">It cannot be removed yet. {refusalText(refusal)}</p>{/if}
</Dialog>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(10rem, 1fr));
    gap: 0.5rem 0.75rem;
  }
  fieldset {
    grid-column: 1 / -1;
  }
</style>
