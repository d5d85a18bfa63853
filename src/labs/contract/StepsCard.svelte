<script lang="ts">
  import type { StepJson } from '../../core/contract/schema';
  import { stepText, why } from '../../core/contract/why';
  import { instant } from '../../core/time';
  import AddMenu from '../../ui/controls/AddMenu.svelte';
  import DataTable from '../../ui/DataTable.svelte';
  import Legend from '../../ui/plot/Legend.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import { withStep } from './edits';
  import type { ContractLab } from './state.svelte';
  import StepsPlot from './StepsPlot.svelte';

  let { lab }: { lab: ContractLab } = $props();

  const LEGEND = [
    { tone: 'on-time', label: 'holds' },
    { tone: 'late', label: 'replaces' },
    { tone: 'plain', label: 'loses' },
    { tone: 'dropped', label: 'refused' },
  ] as const;

  const { trace, steps } = $derived(lab);
  const editable = $derived(lab.offers('steps'));

  function add(op: StepJson['op'], source = lab.pickedSource, index = steps.length, timeMs?: number) {
    if (!lab.edit(withStep(lab.json, op, source, index, timeMs))) lab.pickItem({ list: 'steps', index });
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
    <StepsPlot {lab} onadd={editable ? (...where) => add('write', ...where) : undefined} />
  {/snippet}
  {#snippet table()}
    <DataTable
      caption="Steps and what came of them"
      columns={['At', 'Step', 'Source', 'Partition', 'Offset', 'Event time', 'Why']}
      count={steps.length}
      selected={lab.pickedStep}
    >
      {#snippet cells(index)}
        {const step = $derived(steps[index])}
        <td>{instant(step.atMs)}</td>
        <td>
          <button
            class="button"
            aria-pressed={index === lab.pickedStep}
            onclick={() => lab.pickItem({ list: 'steps', index })}
          >
            {stepText(step)}
          </button>
        </td>
        <td>{trace.sources[step.source].id}</td>
        <td>{step.op === 'query' ? '' : step.partition}</td>
        <td>{step.op === 'write' ? step.offset : ''}</td>
        <td>{step.op === 'write' ? instant(step.timeMs) : ''}</td>
        <td>{index < lab.position ? why(trace, index).sentence : 'Still to come.'}</td>
      {/snippet}
    </DataTable>
  {/snippet}
</PlotCard>
