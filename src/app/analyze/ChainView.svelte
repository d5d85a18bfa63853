<!-- A trace as it was recorded, and the way into the budget lab. -->
<script lang="ts">
  import type { Chain } from '../../core/import/chain';
  import { millis, readDuration } from '../../core/time';
  import Card from '../../ui/Card.svelte';
  import Select from '../../ui/controls/Select.svelte';
  import TimeField from '../../ui/controls/TimeField.svelte';
  import DataTable from '../../ui/DataTable.svelte';
  import { sandboxes } from '../sandbox/sandbox.svelte';
  import { study, type Source } from './study.svelte';

  let { source, chain }: { source: Source; chain: Chain } = $props();

  let budgetMs = $derived(readDuration(chain.scenario.budget)!);
  let problem = $state<string>();
  const totalMs = $derived(Math.max(1, ...chain.hops.map(({ startMs, durationMs }) => startMs + durationMs)));
  const traces = $derived(
    Object.fromEntries(
      chain.traces.map(({ id, name, durationMs }) => [
        id,
        `${millis(durationMs)} · ${name} · ${id.slice(0, 8)}`,
      ]),
    ),
  );

  const open = () =>
    sandboxes
      .visit({ ...chain.scenario, budget: `${budgetMs}ms` })
      .catch((error: Error) => (problem = error.message));
</script>

<Card title="{chain.scenario.title}: {millis(chain.durationMs)}" hint="What if the deadline were shorter?">
  <div class="controls">
    {#if chain.traces.length > 1}
      <Select
        label="Trace"
        options={traces}
        value={chain.trace}
        onchange={(id) => study.settle(source, 'trace', id)}
      />
    {/if}
    <TimeField label="Deadline" unit="ms" ms={budgetMs} onchange={(ms) => void (budgetMs = ms)} />
    <button class="button primary" onclick={open}>Open as a budget chain</button>
  </div>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  <DataTable
    caption="The recorded hops"
    columns={['Hop', 'Starts at', 'Takes', 'Timeline']}
    count={chain.hops.length}
  >
    {#snippet cells(row)}
      {const hop = $derived(chain.hops[row])}
      <td><span style:margin-left="{hop.depth}rem">{hop.name}</span></td>
      <td>{millis(hop.startMs)}</td>
      <td>{millis(hop.durationMs)}</td>
      <td class="lane">
        <div
          style:margin-left="{(100 * hop.startMs) / totalMs}%"
          style:width="{(100 * hop.durationMs) / totalMs}%"
        ></div>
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
    min-width: 8rem;
  }
  .lane div {
    min-width: 2px;
    height: 0.75rem;
    border-radius: 0.1875rem;
    background: var(--on-time);
  }
</style>
