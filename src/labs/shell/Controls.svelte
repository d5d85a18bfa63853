<!-- Controls in a grid, each wired to the scenario. -->
<script lang="ts">
  import { group } from 'd3-array';
  import ControlInput from '../../ui/controls/ControlInput.svelte';
  import type { LabState, NamedControl } from './state.svelte';

  type Props = { lab: Pick<LabState, 'change'>; controls: readonly NamedControl[]; large?: boolean };
  let { lab, controls, large = false }: Props = $props();

  // Keyed by the field that it edits, so that refused text never passes to another hop or step.
  const keyed = (owned: NamedControl[]) =>
    new Map(owned.map((control) => [`${control.path.join()} ${control.type}`, control]));
  const isBox = (control: NamedControl) =>
    (control.type === 'time' || control.type === 'number' || control.type === 'share') &&
    control.max === undefined;
</script>

{#snippet grid(owned: NamedControl[])}
  <div class="grid">
    {#each keyed(owned) as [key, control] (key)}
      {const box = $derived(isBox(control))}
      <div class={{ box }} data-control={control.name} title={box ? control.hint : undefined}>
        <ControlInput
          control={box ? { ...control, hint: undefined } : control}
          {large}
          onchange={(value) => lab.change(control, value)}
        />
      </div>
    {/each}
  </div>
{/snippet}

{#each group(controls, ({ owner }) => owner).values() as owned, place (place)}
  {#if owned[0].owner}
    <fieldset>
      <legend>{owned[0].owner}</legend>
      {@render grid(owned)}
    </fieldset>
  {:else}
    {@render grid(owned)}
  {/if}
{/each}

<style>
  .grid {
    display: flex;
    flex-wrap: wrap;
    gap: var(--control-gap, 0.625rem) 1.25rem;
  }
  [data-control] {
    display: grid;
    flex: 1 1 13rem;
    align-content: start;
    min-width: 0;
  }
  .box {
    flex-basis: max(6.25rem, 35%);
  }
  /* Boxes in a row line up, whether or not their labels wrap. */
  .grid:not(:has(:global(.problem))) > .box {
    align-content: end;
  }
  legend {
    padding: 0 0 0.375rem;
    font-size: 0.8125rem;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
</style>
