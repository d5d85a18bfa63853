<script lang="ts">
  import { parse, type OverloadJson } from '../../core/overload/scenario';
  import type { Trace } from '../../core/overload/trace';
  import Card from '../../ui/Card.svelte';
  import type { Workbench } from '../../ui/workbench.svelte';
  import { showsControl, type LabView } from '../lab';
  import { controlGroups, type Control } from './controls';
  import Setting from './Setting.svelte';

  type Props = { bench: Workbench<OverloadJson, Trace>; view: LabView; grouped: boolean };
  let { bench, view, grouped }: Props = $props();

  // Not the trace's: that lags behind while a long run is in the worker.
  const scenario = $derived(parse(bench.json));
  const shown = (controls: Control[]) =>
    controls.filter(({ name, when }) => showsControl(view, name) && (!when || when(scenario)));
  const groups = $derived(
    grouped ? Object.entries(controlGroups) : [['Settings', Object.values(controlGroups).flat()] as const],
  );
</script>

{#each groups as [title, all] (title)}
  {const controls = $derived(shown(all))}
  {#if controls.length > 0}
    <Card {title}>
      {#each controls as control (control.name)}
        <Setting {bench} {scenario} {control} large={view.controls?.length === 1} />
      {/each}
    </Card>
  {/if}
{/each}
