<!-- A real server's availability beside our model of it. -->
<script lang="ts">
  import { experiment, published } from '../../core/overload/recipes';
  import { percent } from '../../core/words';
  import Card from '../../ui/Card.svelte';
  import DataTable from '../../ui/DataTable.svelte';
  import ShareBar from './ShareBar.svelte';
  import type { OverloadLab } from './state.svelte';
  import { Studies } from './studies.svelte';

  let { lab }: { lab: OverloadLab } = $props();

  const SEEDS = 200;
  const ours = published.rows.map(({ slowShare }) =>
    (['serve', 'drop', 'abort'] as const).map((expired) => experiment(slowShare, expired)),
  );
  const studies = new Studies(() => ours.flat(), SEEDS);
  const whole = (share: number) => Math.round(share * 100);
</script>

<Card title="The shedding experiment" hint="Share of calls answered within 2 s">
  <div {@attach studies.watch}>
    <DataTable
      caption="Published and simulated availability"
      columns={[
        'Slow',
        'Published: off',
        'Published: on',
        'Simulated: serve',
        'Simulated: drop',
        'Simulated: abort',
      ]}
      count={ours.length}
      selected={published.rows.findIndex(({ slowShare }) => slowShare === lab.scenario.server.slowShare)}
      values={(row) => [percent(published.rows[row].slowShare)]}
    >
      {#snippet cells(row)}
        <td><ShareBar share={published.rows[row].off} measured /></td>
        <td><ShareBar share={published.rows[row].on} measured /></td>
        {#each ours[row] as json, column (column)}
          {const study = $derived(studies.of(json))}
          <td>
            {#if typeof study === 'object'}
              <ShareBar share={whole(study.spread.mean) / 100} />
              <span class="quiet">({whole(study.spread.p5)}–{whole(study.spread.p95)})</span>
            {:else}
              <span class="quiet">Running…</span>
            {/if}
          </td>
        {/each}
      {/snippet}
    </DataTable>
  </div>
  {#if studies.problem}<p class="problem" role="alert">{studies.problem}</p>{/if}
  <p class="hint">
    <b>Published:</b> single runs of a real Puma server, from
    <a href={published.url} rel="noreferrer">{published.source}</a>
    ({published.asOf}). Its shedding both drops and aborts.
    <b>Simulated:</b> the mean of {SEEDS} runs in this browser, with the 5th to 95th percentile. The model gives
    the effect, not the values.
  </p>
</Card>

<style>
  div {
    white-space: nowrap;
  }
</style>
