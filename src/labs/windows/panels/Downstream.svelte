<!-- Two readers of the rows, beside the right total. -->
<script lang="ts">
  import { downstreamOf, rowsAt } from '../../../core/streaming';
  import Card from '../../../ui/Card.svelte';
  import Icon from '../../../ui/Icon.svelte';
  import Glyph from '../../../ui/plot/Glyph.svelte';
  import type { WindowsLab } from '../state.svelte';

  let { lab }: { lab: WindowsLab } = $props();

  const MOST_TERMS = 8;
  const { trace, position } = $derived(lab.settled());
  const count = $derived(rowsAt(trace, position));
  const { added, upserted, correct } = $derived(downstreamOf(trace));
  const rounded = (value = 0) => +value.toFixed(2);
  const right = $derived(rounded(correct[count - 1]));
  const sum = $derived.by(() => {
    const terms = Array.from(added.subarray(0, Math.min(count, MOST_TERMS)), (total, row) =>
      rounded(total - (added[row - 1] ?? 0)),
    );
    return terms.join(' + ').replaceAll('+ -', '− ') + (count > MOST_TERMS ? ' …' : '');
  });
  const readers = $derived([
    { name: 'Adds up every row', how: sum, total: rounded(added[count - 1]) },
    {
      name: 'Overwrites by key and window',
      how: 'keeps the latest row of each',
      total: rounded(upserted[count - 1]),
    },
  ]);
</script>

<Card title="Downstream sum" hint="should be {right}">
  {#each readers as { name, how, total } (name)}
    <div data-tone={total === right ? 'plain' : 'dropped'}>
      <p>{name} <small>{how}</small></p>
      <p class="total">
        <b>{total}</b>
        <small>
          {#if total === right}<Icon name="check" /> right{:else}
            <Glyph tone="dropped" /> {rounded(Math.abs(total - right))} too {total > right ? 'many' : 'few'}
          {/if}
        </small>
      </p>
    </div>
  {/each}
</Card>

<style>
  div {
    display: flex;
    flex: 1;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
    padding: 0.375rem 0.75rem;
    border-radius: var(--radius-small);
    background: var(--tone-wash);
    font-size: 0.8125rem;
    font-weight: 500;
    line-height: 1.35;
  }
  small {
    display: block;
    color: var(--quiet);
    font-size: 0.75rem;
    font-weight: 400;
  }
  .total {
    text-align: right;
    white-space: nowrap;
  }
  b {
    color: var(--tone-text);
    font-size: 1.125rem;
    font-weight: 600;
  }
</style>
