<!-- One control, wired to the scenario path that names it. -->
<script lang="ts">
  import { valueAt } from '../../core/json';
  import { usualQueueLimit } from '../../core/overload/defences';
  import { capacityPerSecond, type OverloadJson, type Scenario } from '../../core/overload/scenario';
  import type { Trace } from '../../core/overload/trace';
  import { writeDuration } from '../../core/time';
  import Segmented from '../../ui/controls/Segmented.svelte';
  import Slider from '../../ui/controls/Slider.svelte';
  import TimeSlider from '../../ui/controls/TimeSlider.svelte';
  import Toggle from '../../ui/controls/Toggle.svelte';
  import type { Workbench } from '../../ui/workbench.svelte';
  import type { Control } from './controls';

  type Props = {
    bench: Workbench<OverloadJson, Trace>;
    scenario: Scenario;
    control: Control;
    large: boolean;
  };
  let { bench, scenario, control, large }: Props = $props();

  const { label } = $derived(control);
  const path = $derived(control.name.split('.').map((key) => (key === '0' ? 0 : key)));
  const value = $derived(valueAt(scenario, path));
  const set = (next: unknown) => bench.set(path, next);

  // A track reaches twice what the scenario began with, so that a large preset can be tuned too.
  const reach = (max: number) => Math.max(max, 2 * Number(valueAt(bench.start, path) ?? 0));

  function flip(on: boolean) {
    if (!on) return set(undefined);
    const part = (share: number) => writeDuration(Math.round((scenario.duration * share) / 100) * 100);
    return set(control.name === 'stalls' ? [{ from: part(0.2), for: part(0.1) }] : {});
  }

  function chooseArrivals(arrivals: Scenario['load']['arrivals']) {
    const { load } = scenario;
    const perSecond =
      load.arrivals === 'closed' ? Math.ceil(capacityPerSecond(scenario) * 0.8) : load.perSecond;
    bench.set(['load'], arrivals === 'closed' ? { arrivals, clients: 20 } : { arrivals, perSecond });
  }
</script>

<div>
  {#if control.type === 'switch'}
    {const checked = $derived(Array.isArray(value) ? value.length > 0 : value !== undefined)}
    <Toggle {label} hint={large ? control.hint : undefined} {checked} onchange={flip} />
  {:else if control.type === 'limit'}
    <Toggle
      {label}
      checked={value !== undefined}
      onchange={(on) => set(on ? usualQueueLimit(scenario) : undefined)}
    />
    {#if value !== undefined}
      <Slider
        label="Places"
        value={Number(value)}
        max={Math.max(reach(20), 2 * usualQueueLimit(scenario))}
        {large}
        onchange={set}
      />
    {/if}
  {:else if control.type === 'arrivals'}
    <Segmented
      {label}
      options={{ even: 'Even', poisson: 'Random', closed: 'Looping' }}
      value={scenario.load.arrivals}
      onchange={chooseArrivals}
    />
  {:else if control.type === 'choice'}
    <Segmented {label} options={control.options} value={String(value)} onchange={set} />
  {:else if control.type === 'number'}
    <Slider
      {label}
      value={Number(value)}
      min={control.min}
      max={reach(control.max)}
      unit={control.unit}
      {large}
      onchange={set}
    />
  {:else if control.type === 'share'}
    <Slider
      {label}
      value={Math.round(Number(value) * 1e4) / 100}
      max={control.max}
      unit="%"
      {large}
      onchange={(next) => set(next / 100)}
    />
  {:else if control.type === 'time'}
    {const { minMs, maxMs, stepMs, unit } = $derived(control)}
    <TimeSlider
      {label}
      ms={Number(value)}
      {minMs}
      {maxMs}
      {stepMs}
      {unit}
      {large}
      onchange={(ms) => set(writeDuration(ms))}
    />
  {/if}
</div>
