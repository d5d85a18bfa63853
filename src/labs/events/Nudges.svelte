<!-- Buttons for what dragging and the keys do. With no `step` they are for the one in focus, on a touch screen. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import Icon from '../../ui/Icon.svelte';
  import type { EventLab } from './event-lab.svelte';
  import { shortened, stepName } from './names';

  let { lab, step: given }: { lab: EventLab; step?: number } = $props();

  const touch = new MediaQuery('(pointer: coarse), (width < 40rem)');
  const step = $derived(given ?? lab.focused('step'));
  const name = $derived(stepName(lab.trace, step));
  // A table has a box for the time.
  const timed = $derived(given === undefined);
  const nudges = $derived([
    timed && (['left', `Move ${name} 1 s earlier`, () => lab.shift(step, -1000)] as const),
    timed && (['right', `Move ${name} 1 s later`, () => lab.shift(step, 1000)] as const),
    lab.editable && (['up', `Make ${name} arrive sooner`, () => lab.reorder(step, -1)] as const),
    lab.editable && (['down', `Make ${name} arrive later`, () => lab.reorder(step, 1)] as const),
    lab.changeSide && (['redo', `Put ${name} on the other side`, () => lab.changeSide!(step)] as const),
    lab.editable && (['close', `Remove ${name}`, () => lab.remove(step)] as const),
  ]);
</script>

{#if (!timed || touch.current) && lab.canEdit(step)}
  <div class="screen-only">
    {#if timed}<span class="hint">Move {shortened(name, 10)}</span>{/if}
    {#each nudges.filter((nudge) => !!nudge) as [icon, label, onclick] (icon)}
      <button class="button icon" aria-label={label} title={label} {onclick}><Icon name={icon} /></button>
    {/each}
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem;
  }
  span {
    margin-right: auto;
  }
</style>
