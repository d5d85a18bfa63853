<script lang="ts">
  import { isStalled } from '../../core/overload/recovery';
  import { recoveryText } from '../../core/overload/tables';
  import type { Trace } from '../../core/overload/trace';
  import { seconds } from '../../core/time';
  import { percent } from '../../core/words';
  import Card from '../../ui/Card.svelte';
  import { amount } from './words';

  let { trace, previous, hidden }: { trace: Trace; previous?: Trace; hidden: boolean } = $props();

  const figures = ({ totals, scenario, series }: Trace): Record<string, string> => ({
    [scenario.measureFrom > 0 ? `succeed from ${seconds(scenario.measureFrom)}` : 'of calls succeed']:
      percent(totals.availability),
    'of work wasted': percent(totals.wastedShare),
    ...(totals.requests > totals.calls
      ? { 'requests a call': totals.requestsPerCall.toFixed(2) }
      : { [`in time, of ${amount(totals.calls)}`]: amount(totals.succeeded) }),
    ...(isStalled(scenario)
      ? { 'recovery time': recoveryText({ scenario, totals, series }) }
      : { 'longest queue': amount(totals.peakQueue) }),
  });
  const before = $derived(previous && figures(previous));
</script>

<Card title="The whole run">
  {#if hidden}
    <p class="hint">Hidden until you have made your prediction.</p>
  {:else}
    <dl>
      {#each Object.entries(figures(trace)) as [label, value] (label)}
        <div>
          <dt class="hint">{label}</dt>
          <dd>
            {value}
            {#if before?.[label] && before[label] !== value}<small>was {before[label]}</small>{/if}
          </dd>
        </div>
      {/each}
    </dl>
  {/if}
</Card>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(var(--figures-across, 2), minmax(min(8rem, 45%), 1fr));
    gap: 0.625rem 0.75rem;
  }
  div {
    display: flex;
    flex-direction: column-reverse;
    justify-content: start;
  }
  dd {
    font-size: 1.25rem;
    font-weight: 600;
    line-height: 1.15;
  }
  small {
    color: var(--quiet);
    font-size: 0.75rem;
    font-weight: 400;
    white-space: nowrap;
  }
</style>
