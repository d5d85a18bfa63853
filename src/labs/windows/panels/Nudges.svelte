<!-- Buttons for what dragging and the arrow keys do. -->
<script lang="ts">
  import Icon from '../../../ui/Icon.svelte';
  import type { Desk } from '../desk.svelte';
  import { remove, reorder, shift } from '../editing';
  import { stepName } from '../names';

  let { desk, step, timed = true }: { desk: Desk; step: number; timed?: boolean } = $props();

  const name = $derived(stepName(desk.trace, step));
  const nudges = $derived([
    ...(timed
      ? ([
          ['left', `Move ${name} 1 s earlier`, () => shift(desk, step, -1000)],
          ['right', `Move ${name} 1 s later`, () => shift(desk, step, 1000)],
        ] as const)
      : []),
    ['up', `Make ${name} arrive sooner`, () => reorder(desk, step, -1)],
    ['down', `Make ${name} arrive later`, () => reorder(desk, step, 1)],
    ['close', `Remove ${name}`, () => remove(desk, step)],
  ] as const);
</script>

<div class="screen-only">
  {#each nudges as [icon, label, onclick] (icon)}
    <button class="button icon" aria-label={label} title={label} {onclick}><Icon name={icon} /></button>
  {/each}
</div>

<style>
  div {
    display: flex;
    gap: 0.25rem;
  }
</style>
