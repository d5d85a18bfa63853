<!-- Each defence alone, on this seed and on many. -->
<script lang="ts">
  import { defencesFor, undefended, withOnly } from '../../core/overload/defences';
  import { isStalled } from '../../core/overload/recovery';
  import { capacityPerSecond } from '../../core/overload/scenario';
  import { meanGoodput } from '../../core/overload/series';
  import { recoveryText, tenthsText } from '../../core/overload/tables';
  import { seconds } from '../../core/time';
  import { percent } from '../../core/words';
  import Card from '../../ui/Card.svelte';
  import DataTable from '../../ui/DataTable.svelte';
  import { linePath } from './charts';
  import ShareBar from './ShareBar.svelte';
  import type { OverloadLab } from './state.svelte';
  import { Studies } from './studies.svelte';
  import { amount } from './words';

  let { lab }: { lab: OverloadLab } = $props();

  const SEEDS = 50;
  const { scenario } = $derived(lab.trace);
  const editable = $derived(!lab.view.controls);
  const stalls = $derived(isStalled(scenario));
  const rows = $derived([
    ...(editable ? [{ title: 'Your settings', json: lab.json }] : []),
    { title: 'No defence', json: undefended(lab.json) },
    ...defencesFor(lab.json).map((defence) => ({
      title: defence.title,
      json: withOnly(lab.json, defence),
    })),
  ]);
  const studies = new Studies(() => rows.map(({ json }) => json), SEEDS);

  const capacity = $derived(capacityPerSecond(scenario));
  const sparkline = (goodput: number[]) =>
    linePath(
      goodput.map((_, at) => ((at + 0.5) * 120) / goodput.length),
      goodput.map((value) => 22 - 20 * Math.min(1, value / capacity)),
    );
</script>

<Card
  title="Defences compared"
  hint="Each alone, on the same seed{scenario.measureFrom > 0
    ? `, from ${seconds(scenario.measureFrom)} on`
    : ''}"
>
  <div {@attach studies.watch}>
    <DataTable
      caption="Defences compared"
      columns={[
        'Defence',
        'Goodput a second',
        `Success, seed ${scenario.seed}`,
        'Over many seeds (worst to best)',
        stalls ? 'Recovery' : 'Wasted',
        ...(editable ? ['Try'] : []),
      ]}
      count={rows.length}
      values={(row) => [rows[row].title]}
    >
      {#snippet cells(row)}
        {const { title, json } = $derived(rows[row])}
        {const study = $derived(studies.of(json))}
        {#if typeof study === 'object'}
          {const { mean, worst, best, runs, recovered, recoveryMs } = $derived(study.spread)}
          <td>
            <svg viewBox="0 0 120 24" role="img" aria-label="Goodput over time">
              <path d={sparkline(study.series.goodput)} />
            </svg>
            {amount(meanGoodput(study.series, scenario.measureFrom))}
          </td>
          <td><b>{percent(study.totals.availability)}</b></td>
          <td>
            <ShareBar share={mean} />
            <span class="quiet">
              ({worst === best ? `all ${runs} runs` : `${percent(worst)} to ${percent(best)}, ${runs} runs`})
            </span>
          </td>
          <td>
            {stalls ? recoveryText(study) : percent(study.totals.wastedShare)}
            {#if stalls && recoveryMs !== null}
              <span class="quiet">
                ({recovered < runs
                  ? `${recovered} of ${runs} runs recover`
                  : `mean ${tenthsText(recoveryMs)}`})
              </span>
            {/if}
          </td>
        {:else}
          <td class="quiet" colspan="4">{study ? 'Too many requests to run.' : 'Running…'}</td>
        {/if}
        {#if editable}
          <td>
            {#if row > 0}<button class="button" aria-label="Use {title}" onclick={() => lab.edit(json)}>
                Use
              </button>{/if}
          </td>
        {/if}
      {/snippet}
    </DataTable>
    {#if studies.problem}<p class="problem" role="alert">{studies.problem}</p>{/if}
  </div>
  {#if scenario.load.arrivals === 'closed'}
    <p class="hint">
      Looping clients that fail quickly make more calls, which lowers their share of successes. Compare
      goodput too.
    </p>
  {/if}
</Card>

<style>
  div {
    --table-height: none;
    white-space: nowrap;
  }
  div :global(tr td) {
    height: 2.25rem;
    padding-block: 0;
  }
  svg {
    width: 7.5rem;
    margin-right: 0.25rem;
    vertical-align: middle;
  }
  path {
    fill: none;
    stroke: var(--on-time);
    stroke-width: 1.5;
    stroke-linejoin: round;
  }
  b {
    font-weight: 600;
  }
</style>
