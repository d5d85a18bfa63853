<!-- The four metrics that a service would export, hop by hop. -->
<script lang="ts">
  import type { Spread } from '../../core/budget/spread';
  import { RATIO_BUCKETS } from '../../core/budget/summary';
  import { exceededWords } from '../../core/budget/tables';
  import Card from '../../ui/Card.svelte';
  import DataTable from '../../ui/DataTable.svelte';
  import Histogram from './Histogram.svelte';
  import type { BudgetLab } from './state.svelte';

  let { lab }: { lab: BudgetLab } = $props();

  const { summary } = $derived(lab.trace);

  const signed = (ms: number) => String(ms).replace('-', '−');
  const tenths = (counts: number[]) =>
    counts
      .flatMap((count, tenth) => (count > 0 ? `${count} from ${tenth / RATIO_BUCKETS}` : []))
      .join(', ') || 'no calls';
</script>

{#snippet spread(ms: Spread | undefined)}
  <td>
    {#if ms}<b>{signed(ms.p50)}</b> <span class="quiet">· {signed(ms.p1)}</span>{:else}–{/if}
  </td>
{/snippet}

<Card title="Metrics" hint="Budgets: the median · the worst 1%. The ratio runs from 0 to 1.">
  <DataTable
    caption="Metrics by hop"
    columns={[
      'Hop',
      'deadline_ms_received',
      'deadline_ms_remaining_on_exit',
      'deadline_exceeded_total',
      'budget_consumed_ratio',
    ]}
    count={summary.hops.length}
  >
    {#snippet cells(row)}
      {const hop = $derived(summary.hops[row])}
      <td><b>{hop.hop.id}</b></td>
      {@render spread(hop.received)}
      {@render spread(hop.remaining)}
      <td>{exceededWords(hop)}</td>
      <td title={tenths(hop.consumed)}>
        <Histogram series={[{ tone: 'watermark', counts: hop.consumed }]} label={tenths(hop.consumed)} />
      </td>
    {/snippet}
  </DataTable>
</Card>

<style>
  b {
    font-weight: 600;
    white-space: nowrap;
  }
</style>
