<script lang="ts">
  import { writeDuration } from '../../core/time';
  import Field from '../../ui/controls/Field.svelte';
  import TimeField from '../../ui/controls/TimeField.svelte';
  import { retimed } from './edits';
  import type { FieldsProps } from './fields';

  let { scene, index, shows }: FieldsProps = $props();

  const { bench } = $derived(scene);
  const step = $derived(scene.steps[index]);
  const set = (field: string, value: unknown) => bench.set(['steps', index, field], value);

  function retime(ms: number) {
    const next = retimed(bench.json, index, ms);
    const problem = bench.edit(next.json);
    if (!problem) scene.pick({ list: 'steps', index: next.index });
    return problem;
  }
</script>

{#if shows('at')}<TimeField label="Arrives at" ms={step.atMs} onchange={retime} />{/if}
{#if step.op === 'write'}
  {#if shows('time')}<TimeField
      label="Event time"
      ms={step.timeMs}
      onchange={(ms) => set('time', writeDuration(ms))}
    />{/if}
  {#if shows('offset')}
    <Field
      label="Offset"
      inputmode="numeric"
      value={String(step.offset)}
      onchange={(text) => set('offset', /^\s*\d+\s*$/.test(text) ? Number(text) : text)}
    />
  {/if}
  {#if shows('id')}<Field label="Id" value={step.id} onchange={(id) => set('id', id.trim())} />{/if}
{/if}
{#if step.op === 'query'}
  {#if shows('from')}<TimeField
      label="From"
      ms={step.fromMs}
      onchange={(ms) => set('from', writeDuration(ms))}
    />{/if}
{:else if shows('partition')}
  <Field
    label="Partition"
    value={step.partition ?? ''}
    onchange={(name) => set('partition', name.trim() || undefined)}
  />
{/if}
