<!-- Each response as it went on the wire, and what a retrying caller has booked. -->
<script lang="ts">
  import { booksOf } from '../../core/query/exchange';
  import { responseJson } from '../../core/query/respond';
  import { OUTCOMES, valueText } from '../../core/query/why';
  import { instant } from '../../core/time';
  import Card from '../../ui/Card.svelte';
  import DataTable from '../../ui/DataTable.svelte';
  import Glyph from '../../ui/plot/Glyph.svelte';
  import type { QueryLab } from './state.svelte';

  let { lab }: { lab: QueryLab } = $props();
  const { trace, done } = $derived(lab);

  const TIMES = ['served_at', 'window_close_time'];
  const responses = $derived(
    done.flatMap(({ what, attempt }) => (what === 'served' ? trace.attempts[attempt!].response : [])),
  );
  const bodies = $derived(responses.map((response): Record<string, unknown> => responseJson(response)));
  const fields = $derived([
    ...['error', 'value', 'final', 'stale', 'partial', 'missing'].filter((field) =>
      bodies.some((body) => field in body && field !== (body.partial ? 'stale' : 'partial')),
    ),
    ...TIMES,
    'deadline_remaining_ms',
  ]);
  const { booked } = $derived(booksOf(trace, done.at(-1)?.atMs ?? -Infinity));
  const textOf = (field: string, value: unknown) =>
    value === undefined ? '' : TIMES.includes(field) ? instant(value as number) : String(value);
</script>

<Card
  title={responses.length > 1 ? 'Responses' : 'Response'}
  hint={trace.request.attempts > 1 ? `The caller has booked ${valueText(booked)}` : undefined}
>
  {#snippet actions()}
    {#if responses.length === 1}
      {const { tone, label } = $derived(OUTCOMES[responses[0].status])}
      <span class="hint"><Glyph {tone} /> {label}</span>
    {/if}
  {/snippet}
  {#if responses.length}
    <div class={{ lone: responses.length === 1 }}>
      <DataTable
        caption="Fields of each response"
        columns={[
          'Field',
          ...responses.map((_, index) =>
            index ? `Retry ${index}` : responses.length > 1 ? 'First' : 'Says',
          ),
        ]}
        count={fields.length}
        values={(row) => [fields[row], ...bodies.map((body) => textOf(fields[row], body[fields[row]]))]}
      />
    </div>
  {:else}
    <p class="hint">The server has not answered yet.</p>
  {/if}
</Card>

<style>
  div :global(td) {
    padding-block: 0.125rem;
  }
  div :global(td:first-child) {
    font: 0.75rem var(--mono);
  }
  /* Two columns need no headings, and the lab needs the height. */
  .lone :global(thead) {
    position: absolute;
    clip-path: inset(50%);
  }
</style>
