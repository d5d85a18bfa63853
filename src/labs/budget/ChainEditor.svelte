<script lang="ts">
  import type { Hop } from '../../core/budget/design';
  import { parseScenario } from '../../core/budget/scenario';
  import { valueAt } from '../../core/json';
  import Card from '../../ui/Card.svelte';
  import TextField from '../../ui/controls/Field.svelte';
  import { refusalText } from '../../ui/controls/refusal';
  import Icon from '../../ui/Icon.svelte';
  import { freshName, placeOf, withCallee, withHopMoved, withoutHop } from './edits';
  import FieldControl from './FieldControl.svelte';
  import { HOP_GROUPS, pathOf, REQUEST_FIELDS, type Bench, type Field } from './fields';

  type Props = { bench: Bench; hop: Hop; onpick: (id: string) => void };
  let { bench, hop, onpick }: Props = $props();

  const design = $derived(bench.trace.scenario.design);
  const siblings = $derived(design.hops.filter(({ caller }) => caller === hop.caller));
  const requestFields = $derived(
    Object.entries(REQUEST_FIELDS).filter(
      ([key]) =>
        key !== 'budget' && key !== 'propagation' && (key !== 'header' || design.propagation === 'remaining'),
    ),
  );
  let problem = $state<string>();

  function reshape(json: typeof bench.json, pickId: string) {
    problem = refusalText(bench.edit(json));
    if (!problem) onpick(pickId);
  }

  /** Hops of one name swap their ids as they pass, so the moved one is found again by its place. */
  function move(by: 1 | -1) {
    const path = hop.path.with(-1, placeOf(hop) + by).join();
    problem = refusalText(bench.edit(withHopMoved(bench.json, hop, by)));
    if (!problem)
      onpick(parseScenario(bench.json).design.hops.find((moved) => moved.path.join() === path)!.id);
  }

  function addCallee() {
    const name = freshName(design);
    reshape(withCallee(bench.json, hop, name), name);
  }

  function rename(name: string) {
    const { index } = hop;
    return bench.set([...hop.path, 'name'], name) ?? onpick(design.hops[index].id);
  }

  const countSet = (fields: Record<string, Field>) =>
    Object.keys(fields).filter((key) => valueAt(bench.json, pathOf(hop, key)) !== undefined).length;
</script>

{#snippet grid(fields: [string, Field][])}
  <div class="fields">
    {#each fields as [key, field] (key)}
      <div class={field.type} title={field.hint}>
        <FieldControl {bench} {field} path={pathOf(hop, key)} />
      </div>
    {/each}
  </div>
{/snippet}

<Card title="Chain" hint="Pick a hop to edit it">
  <div class="tree" role="group" aria-label="Hops">
    {#each design.hops as { id, depth, copies } (id)}
      <button
        class="button plain"
        aria-pressed={id === hop.id}
        style:--depth={Math.min(depth, 10)}
        onclick={() => onpick(id)}
      >
        <span>{id}</span>
        {#if copies > 1}<span class="quiet">×{copies}</span>{/if}
      </button>
    {/each}
  </div>
  <div class="tools">
    <button class="button" onclick={addCallee}><Icon name="plus" />Add a callee</button>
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
        onclick={() => reshape(withoutHop(bench.json, hop), hop.caller!.id)}
      >
        Remove
      </button>
    {/if}
  </div>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  {#if hop.caller}
    <TextField label="Name" value={hop.name} onchange={rename} />
    <div>
      {#each Object.entries(HOP_GROUPS) as [title, fields], place (title)}
        <details open={place === 0}>
          <summary>
            {title}
            {#if place > 0 && countSet(fields) > 0}<span class="hint">{countSet(fields)} set</span>{/if}
          </summary>
          {#key hop.index}{@render grid(Object.entries(fields))}{/key}
        </details>
      {/each}
    </div>
  {:else}
    {@render grid(requestFields)}
  {/if}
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
  .tools button:first-child {
    padding-left: 0.375rem;
  }
  details + details {
    border-top: 1px solid var(--line);
  }
  summary {
    padding: 0.4375rem 0;
    font-size: 0.8125rem;
    font-weight: 600;
  }
  summary .hint {
    float: right;
    font-weight: 400;
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(7.5rem, 1fr));
    gap: 0.5rem 0.75rem;
    padding-bottom: 0.75rem;
  }
  .flag,
  .set,
  .choice,
  .text {
    grid-column: 1 / -1;
  }
</style>
