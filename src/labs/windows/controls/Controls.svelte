<!-- The named controls that apply to the scenario. A refusal shows beside the control that caused it. -->
<script lang="ts">
  import { withValue } from '../../../core/json';
  import { problemText } from '../../../core/problem';
  import { writeDuration } from '../../../core/time';
  import type { EngineName, Trace } from '../../../core/streaming';
  import { parseWindows } from '../../../core/windows/scenario/parse';
  import type { WindowsJson } from '../../../core/windows/scenario/schema';
  import { translate } from '../../../core/windows/scenario/translate';
  import Field from '../../../ui/controls/Field.svelte';
  import Select from '../../../ui/controls/Select.svelte';
  import Slider from '../../../ui/controls/Slider.svelte';
  import TimeSlider from '../../../ui/controls/TimeSlider.svelte';
  import type { Workbench } from '../../../ui/workbench.svelte';
  import { controlsOf, grainOf, type Control } from './settings';

  type Props = { bench: Workbench<WindowsJson, Trace>; names: readonly string[]; large?: boolean };
  let { bench, names, large = false }: Props = $props();
  const id = $props.id();

  // During a long run the trace is still the old one, but the controls show what was asked for.
  const settings = $derived(
    bench.progress === undefined ? bench.trace.settings : parseWindows(bench.json).settings,
  );
  let switched = $state.raw<{ json: WindowsJson; notes: string[] }>();

  /** An engine takes the nearest settings that it has, and says what it had to change. */
  function switchTo(engine: EngineName) {
    const { json, notes } = translate(bench.json, engine);
    const problem = bench.edit(json);
    switched = { json: bench.json, notes: problem ? [problemText(problem)] : notes };
  }

  function change(name: string, { type, write }: Control, value: string | number) {
    if (name === 'engine') return switchTo(value as EngineName);
    const written = type === 'duration' ? writeDuration(value as number) : value === '' ? undefined : value;
    const json = write ? write(bench.json, value as never) : withValue(bench.json, name.split('.'), written);
    const problem = bench.edit(json, type === 'choice' ? '' : name);
    // A refusal that is about another field names it.
    return problem && (problem.path[0] === name.split('.')[0] ? problem : problemText(problem));
  }
</script>

{#each names as name (name)}
  {#each controlsOf(name, settings, bench.trace) as control (control.type)}
    {const { label, hint } = $derived(control)}
    {const onchange = (value: string | number) => change(name, control, value)}
    {#if control.type === 'duration'}
      {const { value, least, most, tone } = $derived(control)}
      <TimeSlider
        {label}
        {hint}
        {large}
        {tone}
        {onchange}
        ms={value}
        minMs={least}
        maxMs={most}
        {...grainOf(control)}
      />
    {:else if control.type === 'count'}
      <Slider
        {label}
        {hint}
        {large}
        {onchange}
        value={control.value}
        min={control.least}
        max={control.most}
      />
    {:else if control.type === 'choice'}
      {const notes = $derived(
        name === 'engine' && switched?.json === bench.json ? switched.notes.join(' ') : '',
      )}
      <Select
        {label}
        hint={notes || hint}
        {large}
        {onchange}
        value={control.value}
        options={control.options}
      />
    {:else}
      <Field {label} {onchange} value={control.value} list="{id}-{name}" />
      <datalist id="{id}-{name}">
        {#each control.suggestions as value (value)}<option {value}></option>{/each}
      </datalist>
    {/if}
  {/each}
{/each}
