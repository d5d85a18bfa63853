<!-- Runs the chain over HTTP, and sets what was measured against the simulation. -->
<script lang="ts">
  import { hasServer } from '../../client/link';
  import { elapsedMs, outcomeOf, receivedMs } from '../../core/budget/measures';
  import { STATUS_WORDS } from '../../core/budget/why';
  import { millis } from '../../core/time';
  import Card from '../../ui/Card.svelte';
  import CopyField from '../../ui/controls/CopyField.svelte';
  import DataTable from '../../ui/DataTable.svelte';
  import { MARGIN_MS, verdictOf } from './agreement';
  import type { BudgetLab } from './state.svelte';

  let { lab }: { lab: BudgetLab } = $props();

  const { bench, real } = $derived(lab);
  const { request } = $derived(bench.trace);
  const { measured, problem, url } = $derived(real.of(bench.json) ?? {});
  const simulated = $derived(new Map(request.attempts.map((attempt) => [attempt.key, attempt])));
  const against = (realMs: number, simulatedMs: number | undefined) => `${realMs} (${simulatedMs ?? 'none'})`;

  function rowOf({
    key,
    name,
    startMs,
    exitMs,
    status,
    header,
    ...real
  }: NonNullable<typeof measured>['hops'][number]) {
    const twin = simulated.get(key);
    return [
      name,
      against(startMs, twin?.startMs),
      against(exitMs, twin?.exitMs),
      against(real.receivedMs, twin && receivedMs(twin)),
      STATUS_WORDS[status],
      header ?? 'none',
    ];
  }

  function onclick({ detail }: MouseEvent) {
    // The second click of a double click would cancel the first.
    if (real.running) return detail < 2 && real.cancel();
    lab.playhead.seek(Infinity);
    void real.run(bench.json);
  }

  const firstHop = $derived(encodeURIComponent(request.design.hops[1].id).replaceAll("'", '%27'));
</script>

<Card
  title="Run it for real"
  hint="Real HTTP calls, headers, sleeps and aborts, between hops on the lab server"
>
  {#snippet actions()}
    <button class={['button', { primary: !real.running }]} disabled={!hasServer()} {onclick}>
      {real.running ? 'Cancel the run' : 'Run over HTTP'}
    </button>
  {/snippet}
  <div role="status">
    {#if !hasServer()}
      <p class="hint">
        This needs the lab server, and this copy of the site has none. Start one with <code>npm start</code>.
      </p>
    {:else if real.running}
      <p class="hint">Running… The simulation takes {millis(elapsedMs(request))}.</p>
    {:else if problem}
      <p class="problem">{problem}</p>
    {:else if measured}
      {const { agrees, sentence } = $derived(verdictOf(request, measured))}
      <p class="verdict"><b>It {agrees ? 'agrees with' : 'differs from'} the simulation.</b> {sentence}</p>
      <p class="verdict">
        Measured: {STATUS_WORDS[measured.outcome]} after {millis(measured.elapsedMs)}. Simulated:
        {STATUS_WORDS[outcomeOf(request)]} after {millis(elapsedMs(request))}.
      </p>
    {:else}
      <p class="hint small-print">
        It agrees with the simulation if each call ends the same way, within {millis(MARGIN_MS)}.
      </p>
    {/if}
  </div>
  {#if measured}
    <DataTable
      caption="Measured hops, with the simulated figures in brackets"
      columns={[
        'Hop',
        'Starts (simulated)',
        'Exits (simulated)',
        'Received (simulated)',
        'Ends as',
        'Header that arrived',
      ]}
      count={measured.hops.length}
      values={(row) => rowOf(measured.hops[row])}
      --table-height="12rem"
    />
    <details class="small-print">
      <summary class="hint">Call a hop yourself</summary>
      <CopyField
        label="Command"
        hint="The address is this lab’s secret."
        value="curl -i -H 'grpc-timeout: 500m' '{url}/{firstHop}'"
      />
    </details>
  {/if}
</Card>

<style>
  .verdict {
    font-size: 0.875rem;
  }
  summary {
    padding-block: 0.25rem;
  }
</style>
