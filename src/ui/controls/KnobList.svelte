<!-- The named controls that apply. A refusal shows beside the control that caused it. -->
<script lang="ts" generics="Json extends ScenarioJson">
  import { withValue } from '../../core/json';
  import type { ScenarioJson } from '../../core/kind';
  import { problemText } from '../../core/problem';
  import { writeDuration } from '../../core/time';
  import type { Workbench } from '../workbench.svelte';
  import type { Knob, Knobs } from './knob';
  import Select from './Select.svelte';
  import Slider from './Slider.svelte';
  import TimeSlider from './TimeSlider.svelte';
  import Toggle from './Toggle.svelte';

  type Props = {
    bench: Pick<Workbench<Json>, 'json' | 'edit'>;
    knobs: Knobs<Json>;
    names?: readonly string[];
  };
  let { bench, knobs, names }: Props = $props();

  const shown = $derived(
    (names ?? Object.keys(knobs)).filter((name) => Object.hasOwn(knobs, name) && knobs[name]),
  );
  const large = $derived(shown.length === 1);

  function change(name: string, value: string | number | boolean) {
    const { type, write } = knobs[name] as Knob<Json>;
    const written = type === 'time' ? writeDuration(value as number) : value;
    const json = write ? write(bench.json, value as never) : withValue(bench.json, name.split('.'), written);
    const problem = bench.edit(json, typeof value === 'number' ? name : '');
    return problem && (problem.path.join('.') === name ? problem : problemText(problem));
  }
</script>

{#each shown as name (name)}
  {const knob = $derived(knobs[name] as Knob<Json>)}
  {const onchange = (value: string | number | boolean) => change(name, value)}
  {#if knob.type === 'time'}
    <TimeSlider {...knob} {large} {onchange} />
  {:else if knob.type === 'count'}
    <Slider {...knob} {large} {onchange} />
  {:else if knob.type === 'choice'}
    <Select {...knob} {large} {onchange} />
  {:else}
    <Toggle {...knob} {onchange} />
  {/if}
{/each}
