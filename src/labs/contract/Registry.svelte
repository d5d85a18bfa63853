<!-- Each source, the gate that it passes, and the projections behind it, as they stand now. -->
<script lang="ts">
  import { instant, spoken } from '../../core/time';
  import { listed } from '../../core/words';
  import Card from '../../ui/Card.svelte';
  import AddMenu from '../../ui/controls/AddMenu.svelte';
  import { withProjection, withSource } from './edits';
  import type { Item, ContractLab } from './state.svelte';

  let { lab }: { lab: ContractLab } = $props();

  const { json, trace, standing } = $derived(lab);
  const isPicked = (list: Item['list'], index: number) => lab.item?.list === list && lab.item.index === index;
  const few = (names: string[]) =>
    listed(names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} more`] : names);

  function add(list: 'sources' | 'projections') {
    const next = list === 'sources' ? withSource(json) : withProjection(json, lab.pickedSource);
    if (!lab.edit(next)) lab.pickItem({ list, index: next[list]!.length - 1 });
  }
</script>

<Card title="Registry" hint="All timing policy, in one place">
  {#snippet actions()}
    {#if lab.offers('sources') && lab.offers('projections')}
      <AddMenu
        label="Register"
        options={{
          sources: 'A source',
          projections: `A projection of ${trace.sources[lab.pickedSource].id}`,
        }}
        onchoose={add}
      />
    {/if}
  {/snippet}
  <ul>
    {#each trace.sources as { id, lateness, gate, boundaryMs }, source (id)}
      {const { accepted, last, closed } = $derived(standing.sources[source])}
      {const pick = () => lab.pickItem({ list: 'sources', index: source })}
      {const pointable = $derived(lab.pointableItem({ list: 'sources', index: source }))}
      <li>
        <button aria-pressed={isPicked('sources', source)} onclick={pick} {...pointable}>
          <span><b>{id}</b> {lateness}</span>
          <span class="quiet">
            {accepted} accepted{#if last}, last {instant(last.timeMs)} at {instant(last.atMs)}{/if}
          </span>
        </button>
        <button class="gate" aria-label="Gate of {id}: {gate}" onclick={pick} {...pointable}>
          <b>{gate}</b>
          <span>
            {boundaryMs === undefined
              ? closed.length > 0
                ? `${few(closed)} closed`
                : 'all partitions open'
              : `from ${instant(boundaryMs)} on`}
          </span>
        </button>
        <div>
          {#each trace.projections as rule, index (rule.id)}
            {#if rule.source === source}
              <button
                aria-pressed={isPicked('projections', index)}
                onclick={() => lab.pickItem({ list: 'projections', index })}
                {...lab.pointableItem({ list: 'projections', index })}
              >
                <span>
                  <b>{rule.id}</b>
                  {rule.bucketMs ? `one per ${spoken(rule.bucketMs)}, by ${rule.winner}` : 'passes all'}
                </span>
                <span class="quiet">
                  has {few(standing.kept[index].map((record) => record.id)) || 'nothing'}
                </span>
              </button>
            {/if}
          {/each}
        </div>
      </li>
    {/each}
  </ul>
</Card>

<style>
  ul {
    display: grid;
    gap: 1rem;
    margin: 0;
    padding: 0;
    font-size: 0.8125rem;
    line-height: 1.3;
  }
  li,
  div {
    display: grid;
    gap: 0.375rem;
  }
  button {
    position: relative;
    display: grid;
    align-content: center;
    min-height: var(--target);
    padding: 0.25rem 0.75rem;
    border: 0.09375rem solid var(--band-outline);
    border-radius: var(--radius-small);
    background: var(--sunken);
    text-align: left;
    overflow-wrap: anywhere;
  }
  b {
    font-weight: 600;
  }
  [aria-pressed='true'] {
    border-color: var(--ink);
    background: var(--paper);
  }
  .gate {
    background: var(--watermark-wash);
    color: var(--watermark-text);
  }
  @container lab (width >= 40rem) {
    ul {
      grid-template-columns: minmax(12rem, auto) auto 1fr;
      gap: 0.375rem 1.75rem;
    }
    li {
      grid-column: 1 / -1;
      grid-template-columns: subgrid;
      align-items: start;
      column-gap: inherit;
    }
    div {
      display: flex;
      flex-wrap: wrap;
    }
    .gate::before,
    div > :first-child::before {
      position: absolute;
      top: calc(50% - 0.5rem);
      right: calc(100% + 0.5rem);
      color: var(--quiet);
      content: '→' / '';
    }
  }
</style>
