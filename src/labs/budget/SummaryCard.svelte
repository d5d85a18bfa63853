<!-- Thousands of requests, for this design and its baseline. -->
<script lang="ts">
  import { sum } from 'd3-array';
  import { LATENCY_BUCKETS } from '../../core/budget/summary';
  import { headlines } from '../../core/budget/tables';
  import { STATUS_WORDS } from '../../core/budget/why';
  import { millis } from '../../core/time';
  import { counted } from '../../core/words';
  import { refusalText } from '../../ui/controls/refusal';
  import Segmented from '../../ui/controls/Segmented.svelte';
  import DataTable from '../../ui/DataTable.svelte';
  import Legend from '../../ui/plot/Legend.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import { withBaseline } from './edits';
  import Figures from './Figures.svelte';
  import Histogram from './Histogram.svelte';
  import type { BudgetLab } from './state.svelte';

  let { lab }: { lab: BudgetLab } = $props();

  const { bench } = $derived(lab);
  const { summary, scenario } = $derived(bench.trace);
  const baseline = $derived(lab.shows('baseline') ? bench.trace.baseline : undefined);
  const added = (...lists: number[][]) => lists[0].map((_, place) => sum(lists, (counts) => counts[place]));
  const series = $derived.by(() => {
    const { ok, partial, ...failed } = summary.latencyCounts;
    return [
      { tone: 'on-time', label: 'complete', counts: ok },
      { tone: 'late', label: 'partial', counts: partial },
      { tone: 'dropped', label: 'no answer', counts: added(...Object.values(failed)) },
    ] as const;
  });
  // Its columns are parts of its own budget, so they line up with ours only if the budgets agree.
  const ghost = $derived(
    baseline?.request.design.budgetMs === scenario.design.budgetMs
      ? added(...Object.values(baseline.summary.latencyCounts))
      : undefined,
  );
  const exampleNames: Record<string, string> = { ...STATUS_WORDS, slowest: 'slowest' };
  let problem = $state<string>();
</script>

<PlotCard
  title="Over {counted(summary.requests, 'request')}"
  hint={baseline && `In brackets: ${baseline.title}`}
>
  {#snippet legend()}
    {#if lab.shows('chain')}
      <Segmented
        label="Requests"
        hideLabel
        options={{ 1: '1', 2000: '2,000', 10000: '10,000' }}
        value={String(lab.scenario.requests)}
        onchange={(count) =>
          (problem = refusalText(
            bench.edit({ ...bench.json, requests: Number(count), show: 1 }),
            'Requests',
          ))}
      />
      {#if baseline}
        <button class="button" onclick={() => bench.set(['baseline'], undefined)}>Stop comparing</button>
      {:else}
        <button class="button" onclick={() => bench.edit(withBaseline(bench.json, lab.scenario.design))}>
          Keep to compare
        </button>
      {/if}
    {/if}
  {/snippet}
  {#snippet plot()}
    <Figures figures={headlines(bench.trace)} other={baseline && headlines(baseline)} />
    {#if summary.requests > 1}
      <div class="waits">
        <Histogram {series} {ghost} label="How long the client waited" --height="3.5rem" />
      </div>
      <p class="axis hint">
        <span>0</span>
        <span>How long the client waited{ghost ? ` (outline: ${baseline?.title})` : ''}</span>
        <span>{millis(scenario.design.budgetMs)}</span>
      </p>
      <div class="examples hint screen-only">
        Step through a request:
        {#each Object.entries(summary.examples) as [example, number] (example)}
          <button
            class="button"
            aria-pressed={number === scenario.show}
            onclick={() => bench.set(['show'], number)}
          >
            {exampleNames[example]}
          </button>
        {/each}
        <span class="key"><Legend items={series} /></span>
      </div>
    {/if}
    {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  {/snippet}
  {#snippet table()}
    <DataTable
      caption="How long the client waited"
      columns={['Waited at least', ...series.map(({ label }) => label), ...(ghost ? [baseline!.title] : [])]}
      count={LATENCY_BUCKETS}
      values={(row) => [
        millis(Math.ceil((row * scenario.design.budgetMs) / LATENCY_BUCKETS)),
        ...series.map(({ counts }) => counts[row]),
        ...(ghost ? [ghost[row]] : []),
      ]}
      --table-height="14rem"
    />
  {/snippet}
</PlotCard>

<style>
  .waits {
    margin-top: 0.75rem;
  }
  .axis {
    display: flex;
    justify-content: space-between;
    gap: 1rem;
    margin-top: 0.25rem;
    text-align: center;
  }
  .examples {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem;
    margin-top: 0.5rem;
  }
  .key {
    margin-left: auto;
  }
</style>
