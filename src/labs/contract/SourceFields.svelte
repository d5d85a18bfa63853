<script lang="ts">
  import { GATES, LATENESS } from '../../core/contract/schema';
  import { writeDuration } from '../../core/time';
  import Field from '../../ui/controls/Field.svelte';
  import Select from '../../ui/controls/Select.svelte';
  import TimeField from '../../ui/controls/TimeField.svelte';
  import { withGate, withSourceName } from './edits';
  import { optionsOf, type FieldsProps } from './fields';

  let { scene, index, shows }: FieldsProps = $props();

  const { bench } = $derived(scene);
  const source = $derived(scene.trace.sources[index]);
  const set = (field: string, value: string) => bench.set(['sources', index, field], value);
</script>

{#if shows('id')}<Field
    label="Name"
    value={source.id}
    onchange={(id) => bench.edit(withSourceName(bench.json, index, id.trim()))}
  />{/if}
{#if shows('lateness')}<Select
    label="Lateness"
    options={optionsOf(LATENESS)}
    value={source.lateness}
    onchange={(word) => set('lateness', word)}
  />{/if}
{#if shows('gate')}<Select
    label="Gate"
    options={optionsOf(GATES)}
    value={source.gate}
    onchange={(gate) => bench.edit(withGate(bench.json, index, gate))}
  />{/if}
{#if shows('boundary') && source.boundaryMs !== undefined}
  <TimeField label="Boundary" ms={source.boundaryMs} onchange={(ms) => set('boundary', writeDuration(ms))} />
{/if}
