<!-- One field of the scenario: a slider beside the plot, or a small box in the chain's editor. -->
<script lang="ts">
  import { tickStep } from 'd3-array';
  import { valueAt } from '../../core/json';
  import { readDuration } from '../../core/time';
  import TextField from '../../ui/controls/Field.svelte';
  import Segmented from '../../ui/controls/Segmented.svelte';
  import Select from '../../ui/controls/Select.svelte';
  import Slider from '../../ui/controls/Slider.svelte';
  import TimeField from '../../ui/controls/TimeField.svelte';
  import TimeSlider from '../../ui/controls/TimeSlider.svelte';
  import Toggle from '../../ui/controls/Toggle.svelte';
  import type { Bench, Control } from './fields';

  type Props = Control & { bench: Bench; slider?: boolean; large?: boolean };
  let { bench, field, path, owner, slider = false, large = false }: Props = $props();

  const value = $derived(valueAt(bench.json, path));
  const label = $derived(owner ? `${owner}: ${field.label.toLowerCase()}` : field.label);
  const hint = $derived(large ? field.hint : undefined);
  const ms = $derived(typeof value === 'string' ? readDuration(value) : undefined);
  // From the scenario's start, so that a track does not stretch as the budget is dragged.
  const budgetMs = $derived(readDuration(bench.start.budget)!);

  const set = (next: unknown) => bench.set(path, next);
  const setMs = (next: number) => set(next === 0 && path[0] !== 'budget' ? undefined : `${next}ms`);

  function typeNumber(text: string, accept: (number: number) => ReturnType<typeof set>) {
    if (!text.trim()) return set(undefined);
    const number = Number(text.replace(/%\s*$/, ''));
    return Number.isFinite(number) ? accept(number) : `“${text.slice(0, 40)}” is not a number.`;
  }
</script>

{#if field.type === 'time' && slider}
  {const stepMs = $derived(Math.max(1, tickStep(0, budgetMs * field.reach, 200)))}
  {const maxMs = $derived(Math.ceil((budgetMs * field.reach) / stepMs) * stepMs)}
  <TimeSlider
    {label}
    {large}
    {stepMs}
    {maxMs}
    hint={ms === undefined && field.unset ? `At 0: ${field.unset}.` : hint}
    unit="ms"
    tone="watermark"
    ms={ms ?? 0}
    minMs={field.signed ? -maxMs : path[0] === 'budget' ? stepMs : 0}
    onchange={setMs}
  />
{:else if field.type === 'time'}
  <TimeField
    {label}
    {ms}
    unit="ms"
    placeholder={field.unset ?? '0'}
    onchange={setMs}
    onclear={() => set(undefined)}
  />
{:else if field.type === 'count' && slider}
  <Slider
    {label}
    {hint}
    {large}
    value={Number(value ?? field.usual)}
    min={field.least}
    max={field.most}
    onchange={set}
  />
{:else if field.type === 'count'}
  <TextField
    {label}
    inputmode="numeric"
    value={String(value ?? field.usual)}
    onchange={(text) => typeNumber(text, set)}
  />
{:else if field.type === 'share'}
  {const percent = $derived(Math.round(Number(value ?? 0) * 1e6) / 1e4)}
  {const setPercent = (next: number) =>
    next < 0 || next > 100 ? { path, message: 'must be from 0 to 100.' } : set(next / 100)}
  {#if slider}
    <Slider {label} {large} value={percent} max={100} unit="%" tone="dropped" onchange={setPercent} />
  {:else}
    <TextField
      label="{label} (%)"
      inputmode="decimal"
      value={String(percent)}
      onchange={(text) => typeNumber(text, setPercent)}
    />
  {/if}
{:else if field.type === 'text'}
  <TextField {label} value={String(value ?? '')} onchange={(text) => set(text.trim() || undefined)} />
{:else if field.type === 'flag'}
  <Toggle {label} {hint} checked={Boolean(value ?? field.usual)} onchange={set} />
{:else if field.type === 'set'}
  {const all = $derived(Object.keys(field.options))}
  {const members = $derived((value ?? all) as readonly string[])}
  <fieldset>
    <legend class="hint">{label}</legend>
    {#each Object.entries(field.options) as [member, name] (member)}
      <Toggle
        label={name}
        checked={members.includes(member)}
        onchange={(on) => set(all.filter((one) => (one === member ? on : members.includes(one))))}
      />
    {/each}
  </fieldset>
{:else}
  {const chosen = $derived(String(value ?? field.usual(bench.trace.scenario.design)))}
  {#if path[0] === 'propagation'}
    <Segmented {label} options={field.options} value={chosen} onchange={set} />
  {:else}
    <Select {label} options={field.options} value={chosen} onchange={set} />
  {/if}
{/if}

<style>
  fieldset {
    padding-bottom: 0.5rem;
    border-bottom: 1px solid var(--line);
  }
  legend {
    padding: 0;
  }
</style>
