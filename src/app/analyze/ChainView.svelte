<!-- A trace as it was recorded, and the way into the budget lab. -->
<script lang="ts">
  import { recordedMillis, type Chain } from '../../core/import/traces/chain';
  import { millis, readDuration } from '../../core/time';
  import Card from '../../ui/Card.svelte';
  import Select from '../../ui/controls/Select.svelte';
  import TimeField from '../../ui/controls/TimeField.svelte';
  import DataTable from '../../ui/DataTable.svelte';
  import { whyRefused } from '../share/refusal';
  import { sandboxes } from '../sandbox/sandboxes.svelte';
  import { study, type Source } from './study.svelte';

  let { source, chain }: { source: Source; chain: Chain } = $props();

  const budgetMs = $derived(study.deadlineMs ?? readDuration(chain.scenario.budget)!);
  let problem = $state<string>();
  const totalMs = $derived(Math.max(1, ...chain.hops.map(({ startMs, durationMs }) => startMs + durationMs)));
  // A deadline far beyond the trace is left off the edge, so that the hops keep their size.
  const spanMs = $derived(1.5 * totalMs);
  const along = (ms: number) => `${(100 * ms) / spanMs}%`;
  const traces = $derived(
    Object.fromEntries(
      chain.traces.map(({ id, name, durationMs }) => [
        id,
        `${recordedMillis(durationMs)} · ${name} · ${id.slice(0, 8)}`,
      ]),
    ),
  );

  const open = () =>
    sandboxes
      .visit({ ...chain.scenario, budget: `${budgetMs}ms` }, source.file.name)
      .catch((error) => (problem = whyRefused(error)));
</script>

<Card
  title="{chain.scenario.title}: {recordedMillis(chain.durationMs)}"
  hint="What if the deadline were shorter?"
>
  <div class="controls">
    {#if chain.traces.length > 1}
      <Select
        label="Trace"
        options={traces}
        value={chain.trace}
        onchange={(id) => study.settle(source, 'trace', id)}
      />
    {/if}
    <TimeField label="Deadline" unit="ms" ms={budgetMs} onchange={(ms) => study.setDeadline(ms)} />
    <button class="button primary" onclick={open}>Open as a budget chain</button>
  </div>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  <DataTable
    caption="The recorded hops"
    columns={['Hop', 'Starts at', 'Takes', `Against a deadline of ${millis(budgetMs)}`]}
    count={chain.hops.length}
  >
    {#snippet cells(row)}
      {const hop = $derived(chain.hops[row])}
      <td><span style:margin-left="{hop.depth}rem">{hop.name}</span></td>
      <td>{recordedMillis(hop.startMs)}</td>
      <td>{recordedMillis(hop.durationMs)}</td>
      <td class="lane">
        <div>
          <i style:left={along(hop.startMs)} style:width={along(hop.durationMs)}></i>
          {#if budgetMs <= spanMs}<b style:left={along(budgetMs)}></b>{/if}
          {#if hop.startMs + hop.durationMs > budgetMs}
            <span style:left={along(hop.startMs + hop.durationMs)}>
              {recordedMillis(hop.startMs + hop.durationMs - budgetMs)} over
            </span>
          {/if}
        </div>
      </td>
    {/snippet}
  </DataTable>
  {#each chain.notes as note (note)}<p class="hint">{note}</p>{/each}
</Card>

<style>
  .controls {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.5rem 0.75rem;
    margin-bottom: 0.5rem;
  }
  td {
    white-space: nowrap;
  }
  .lane {
    width: 55%;
    min-width: 17rem;
  }
  .lane div {
    position: relative;
    height: 1.25rem;
  }
  .lane div > * {
    position: absolute;
  }
  i {
    inset-block: 0.25rem;
    min-width: 2px;
    border-radius: 0.1875rem;
    background: var(--on-time);
  }
  b {
    inset-block: -0.4375rem;
    border-left: 2px solid var(--watermark);
  }
  .lane span {
    padding-left: 0.5rem;
    color: var(--dropped);
  }
</style>
