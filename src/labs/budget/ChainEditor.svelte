<script lang="ts">
  import type { BudgetJson } from '../../core/budget/schema';
  import { valueAt } from '../../core/json';
  import type { Path } from '../../core/problem';
  import Card from '../../ui/Card.svelte';
  import Icon from '../../ui/Icon.svelte';
  import Groups from '../shell/Groups.svelte';
  import type { NamedControl } from '../shell/state.svelte';
  import { editorControls, HOP_GROUPS, REQUEST_FIELDS } from './controls';
  import { freshName, placeOf, withCallee, withHopMoved, withoutHop } from './edits';
  import type { BudgetLab } from './state.svelte';

  let { lab }: { lab: BudgetLab } = $props();

  const hop = $derived(lab.edited);
  const { design } = $derived(lab.scenario);
  const siblings = $derived(design.hops.filter(({ caller }) => caller === hop.caller));
  let problem = $state<string>();

  /** Hops of one name swap their ids as they pass or are renamed, so a hop is found again by its place. */
  const pickAt = (path: Path) => lab.pick(design.hops.find((one) => one.path.join() === path.join())!.id);

  function reshape(json: BudgetJson, pickedPath: Path) {
    const refusal = lab.bench.edit(json);
    problem = refusal && lab.refusalOf(refusal);
    if (!refusal) pickAt(pickedPath);
  }

  const move = (by: 1 | -1) => reshape(withHopMoved(lab.json, hop, by), hop.path.with(-1, placeOf(hop) + by));

  function addCallee() {
    const place = design.hops.filter(({ caller }) => caller === hop).length;
    reshape(withCallee(lab.json, hop, freshName(design)), [...hop.path, 'calls', place]);
  }

  const groups = $derived.by(() => {
    if (!hop.caller) {
      const { budget: _budget, propagation: _propagation, header, ...others } = REQUEST_FIELDS;
      const fields = design.propagation === 'remaining' ? { header, ...others } : others;
      return [{ controls: editorControls(lab, fields, []) }];
    }
    const path = [...hop.path, 'name'];
    const name: NamedControl = {
      type: 'text',
      name: path.join('.'),
      label: 'Name',
      value: hop.name,
      path,
      apply: (text) => lab.bench.set(path, text) ?? pickAt(path.slice(0, -1)),
    };
    const folding = Object.entries(HOP_GROUPS).map(([title, fields], place) => {
      const controls = editorControls(lab, fields, hop.path);
      const set = controls.filter((control) => valueAt(lab.json, control.path) !== undefined).length;
      return { title, controls, folded: place > 0, note: place > 0 && set > 0 ? `${set} set` : '' };
    });
    return [{ controls: [name] }, ...folding];
  });
</script>

<Card title="Chain" hint="Pick a hop to edit it">
  <div class="tree" role="group" aria-label="Hops">
    {#each design.hops as { id, depth, copies } (id)}
      <button
        class="button plain"
        aria-pressed={id === hop.id}
        style:--depth={Math.min(depth, 10)}
        onclick={() => lab.pick(id)}
      >
        <span>{id}</span>
        {#if copies > 1}<span class="quiet">×{copies}</span>{/if}
      </button>
    {/each}
  </div>
  <div class="tools">
    <button class="button" onclick={addCallee}>Add a callee</button>
    {#if hop.caller}
      <button
        class="button icon"
        aria-label="Call {hop.name} earlier"
        disabled={siblings[0] === hop}
        onclick={() => move(-1)}
      >
        <Icon name="up" />
      </button>
      <button
        class="button icon"
        aria-label="Call {hop.name} later"
        disabled={siblings.at(-1) === hop}
        onclick={() => move(1)}
      >
        <Icon name="down" />
      </button>
      <button
        class="button"
        disabled={design.hops.length === 2}
        onclick={() => reshape(withoutHop(lab.json, hop), hop.caller!.path)}
      >
        Remove
      </button>
    {/if}
  </div>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  <div class="fields"><Groups {lab} {groups} /></div>
</Card>

<style>
  .tree {
    display: grid;
    max-height: 15rem;
    margin: -0.25rem;
    padding: 0.25rem;
    overflow-y: auto;
  }
  .tree button {
    justify-content: start;
    font-variant-numeric: normal;
    padding-left: calc(0.5rem + var(--depth) * 0.875rem);
  }
  .tree button[aria-pressed='true'] {
    border-color: var(--control-line);
    background: var(--sunken);
    font-weight: 600;
  }
  .tree span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .tools {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem;
  }
  .fields {
    --inset: 0;
    margin-block: -0.625rem -0.875rem;
  }
</style>
