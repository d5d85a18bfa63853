<!-- The fields that a view names, and those of whatever is picked. -->
<script lang="ts">
  import { stepText } from '../../core/contract/why';
  import Card from '../../ui/Card.svelte';
  import { refusalText, type Refusal } from '../../ui/controls/refusal';
  import { showsControl } from '../lab';
  import { withSourceName } from './edits';
  import ProjectionFields from './ProjectionFields.svelte';
  import type { Picked, Scene } from './scene.svelte';
  import SourceFields from './SourceFields.svelte';
  import StepFields from './StepFields.svelte';

  let { scene }: { scene: Scene } = $props();

  const FIELDS = { sources: SourceFields, projections: ProjectionFields, steps: StepFields };

  const { bench, trace, view, picked } = $derived(scene);
  let refusal = $derived<Refusal>(void picked);

  /** The things that a control names outright, and the picked one if a control covers its whole list. */
  const things = $derived.by(() => {
    const named = (view.controls ?? []).flatMap((control): Picked[] => {
      const [list, name = '*'] = control.split('.') as [Picked['list'], string?];
      if (!(list in FIELDS)) return [];
      if (name === '*') return picked?.list === list ? [picked] : [];
      const pickedFits = scene.pickedStep !== undefined && trace.steps[scene.pickedStep].op === name;
      const index = /^\d+$/.test(name)
        ? Number(name)
        : pickedFits
          ? scene.pickedStep!
          : trace.steps.findIndex(({ op }) => op === name);
      return trace[list][index] ? [{ list, index }] : [];
    });
    const all = view.controls ? named : picked ? [picked] : [];
    return [...new Map(all.map((thing) => [`${thing.list}.${thing.index}`, thing])).values()];
  });
  const nameOf = ({ list, index }: Picked) =>
    list === 'steps' ? stepText(trace.steps[index]) : trace[list][index].id;

  function remove({ list, index }: Picked) {
    const problem =
      list === 'sources'
        ? bench.edit(withSourceName(bench.json, index))
        : bench.set([list, index], undefined);
    if (problem) refusal = 'A contract needs at least one source.';
    else scene.pick();
  }
</script>

{#if view.controls?.length !== 0}
  <Card title={things.length === 1 ? `Edit ${nameOf(things[0])}` : 'Edit'}>
    {#snippet actions()}
      {#if things.length === 1 && showsControl(view, things[0].list)}
        <button class="button" onclick={() => remove(things[0])}>Remove</button>
      {/if}
    {/snippet}
    {#each things as thing, place (place)}
      {const Fields = $derived(FIELDS[thing.list])}
      <fieldset>
        <legend class={things.length === 1 ? 'unseen' : 'eyebrow'}>{nameOf(thing)}</legend>
        <div>
          <Fields {scene} index={thing.index} shows={(field: string) => scene.mayEdit(thing, field)} />
        </div>
      </fieldset>
    {:else}
      <p class="hint">Pick a mark to change it.</p>
    {/each}
    {#if refusal}<p class="problem" role="alert">{refusalText(refusal)}</p>{/if}
  </Card>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(7.5rem, 1fr));
    gap: 0.25rem 0.625rem;
  }
  div > :global(:is(fieldset, .slider)) {
    grid-column: 1 / -1;
  }
</style>
