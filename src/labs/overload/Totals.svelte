<script lang="ts">
  import { isStalled } from '../../core/overload/recovery';
  import { recoveryText } from '../../core/overload/tables';
  import type { Trace } from '../../core/overload/trace';
  import { seconds } from '../../core/time';
  import { percent } from '../../core/words';
  import Card from '../../ui/Card.svelte';
  import type { OverloadLab } from './state.svelte';
  import { amount } from './words';

  let { lab }: { lab: OverloadLab } = $props();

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
  const before = $derived(lab.previous && figures(lab.previous));
</script>

<Card title="The whole run">
  <dl>
    {#each Object.entries(figures(lab.trace)) as [label, value] (label)}
      <div>
        <dt class="hint">{label}</dt>
        <dd>
          {value}
          {#if before?.[label] && before[label] !== value}<small>was {before[label]}</small>{/if}
        </dd>
      </div>
    {/each}
  </dl>
</Card>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(9rem, 45%), 1fr));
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
