<script lang="ts">
  import type { StepJson } from '../../core/contract/schema';
  import { stepText, why } from '../../core/contract/why';
  import { instant } from '../../core/time';
  import AddMenu from '../../ui/controls/AddMenu.svelte';
  import { refusalText, type Refusal } from '../../ui/controls/refusal';
  import DataTable from '../../ui/DataTable.svelte';
  import Legend from '../../ui/plot/Legend.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import Transport from '../../ui/transport/Transport.svelte';
  import { showsControl } from '../lab';
  import { withStep } from './edits';
  import type { Scene } from './scene.svelte';
  import StepsPlot from './StepsPlot.svelte';

  let { scene }: { scene: Scene } = $props();

  const LEGEND = [
    { tone: 'on-time', label: 'holds' },
    { tone: 'late', label: 'replaces' },
    { tone: 'plain', label: 'loses' },
    { tone: 'dropped', label: 'refused' },
  ] as const;

  const { bench, trace, steps, done } = $derived(scene);
  const editable = $derived(showsControl(scene.view, 'steps'));
  let refusal = $derived<Refusal>(void bench.json);

  function add(op: StepJson['op'], source = scene.pickedSource, index = steps.length, timeMs?: number) {
    refusal = bench.edit(withStep(bench.json, op, source, index, timeMs));
    if (!refusal) scene.pick({ list: 'steps', index });
  }

  function name(position: number) {
    const step = steps[position - 1];
    return !step ? 'start' : step.op === 'write' ? step.id : step.op;
  }
</script>

<PlotCard title="Steps" hint={editable ? 'Drag a mark, or click to add one' : undefined}>
  {#snippet legend()}
    <Legend items={LEGEND} />
    {#if editable}<AddMenu
        label="Step"
        options={{ write: 'Write', prove: 'Prove', query: 'Query' }}
        onchoose={(op) => add(op)}
      />{/if}
  {/snippet}
  {#snippet plot()}
    <StepsPlot {scene} onadd={editable ? (...where) => add('write', ...where) : undefined} />
    {#if refusal}<p class="problem" role="alert">{refusalText(refusal)}</p>{/if}
  {/snippet}
  {#snippet table()}
    <DataTable
      caption="Steps and what came of them"
      columns={['At', 'Step', 'Source', 'Partition', 'Offset', 'Event time', 'Why']}
      count={steps.length}
      selected={scene.pickedStep}
    >
      {#snippet cells(index)}
        {const step = $derived(steps[index])}
        <td>{instant(step.atMs)}</td>
        <td>
          <button
            class="button"
            aria-pressed={index === scene.pickedStep}
            onclick={() => scene.pick({ list: 'steps', index })}
          >
            {stepText(step)}
          </button>
        </td>
        <td>{trace.sources[step.source].id}</td>
        <td>{step.op === 'query' ? '' : step.partition}</td>
        <td>{step.op === 'write' ? step.offset : ''}</td>
        <td>{step.op === 'write' ? instant(step.timeMs) : ''}</td>
        <td>{index < done ? why(trace, index).sentence : 'Still to come.'}</td>
      {/snippet}
    </DataTable>
  {/snippet}
  {#snippet footer()}
    <Transport
      playhead={scene.playhead}
      {name}
      announcement={done > 0 ? why(trace, done - 1).sentence : 'Nothing has run.'}
      history={bench}
    />
  {/snippet}
</PlotCard>
