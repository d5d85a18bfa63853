<!-- Buttons for what dragging and the arrow keys do. -->
<script lang="ts">
  import Icon from '../../../ui/Icon.svelte';
  import type { Desk } from '../desk.svelte';
  import { remove, reorder, shift } from '../editing';
  import { shortened, stepName } from '../names';

  type Props = { desk: Desk; step: number; timed?: boolean; named?: boolean };
  let { desk, step, timed = true, named = false }: Props = $props();

  const name = $derived(stepName(desk.trace, step));
  const nudges = $derived([
    ...(timed
      ? ([
          ['left', `Move ${name} 1 s earlier`, () => shift(desk, step, -1000)],
          ['right', `Move ${name} 1 s later`, () => shift(desk, step, 1000)],
        ] as const)
      : []),
    ...(desk.editable
      ? ([
          ['up', `Make ${name} arrive sooner`, () => reorder(desk, step, -1)],
          ['down', `Make ${name} arrive later`, () => reorder(desk, step, 1)],
          ['close', `Remove ${name}`, () => remove(desk, step)],
        ] as const)
      : []),
  ] as const);
</script>

<div class="screen-only">
  {#if named}<span class="hint">Move {shortened(name, 10)}</span>{/if}
  {#each nudges as [icon, label, onclick] (icon)}
    <button class="button icon" aria-label={label} title={label} {onclick}><Icon name={icon} /></button>
  {/each}
</div>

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
