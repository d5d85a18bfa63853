<script lang="ts">
  import { TIME_MODES, WINNERS } from '../../core/contract/schema';
  import { writeDuration } from '../../core/time';
  import Field from '../../ui/controls/Field.svelte';
  import Segmented from '../../ui/controls/Segmented.svelte';
  import Select from '../../ui/controls/Select.svelte';
  import TimeField from '../../ui/controls/TimeField.svelte';
  import { optionsOf, type FieldsProps } from './fields';

  let { scene, index, shows }: FieldsProps = $props();

  const { bench } = $derived(scene);
  const rule = $derived(scene.trace.projections[index]);
  const set = (field: string, value: string) => bench.set(['projections', index, field], value);

  function choose(winner: string) {
    const given = bench.json.projections![index];
    bench.set(['projections', index], { ...given, bucket: given.bucket ?? '10s', winner });
  }
</script>

{#if shows('winner')}<Segmented
    label="Winner"
    options={optionsOf(WINNERS)}
    value={rule.winner}
    onchange={choose}
  />{/if}
{#if shows('id')}<Field label="Name" value={rule.id} onchange={(id) => set('id', id.trim())} />{/if}
{#if shows('timeMode')}<Select
    label="Time mode"
    options={optionsOf(TIME_MODES)}
    value={rule.timeMode}
    onchange={(mode) => set('timeMode', mode)}
  />{/if}
{#if shows('bucket') && rule.bucketMs}<TimeField
    label="Bucket"
    ms={rule.bucketMs}
    onchange={(ms) => set('bucket', writeDuration(ms))}
  />{/if}
