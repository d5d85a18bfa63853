<!-- Buttons for what dragging and the keys do. -->
<script lang="ts">
  import Icon from '../../ui/Icon.svelte';
  import { stepName } from '../windows/names';
  import type { Desk } from './desk.svelte';

  let { desk, step }: { desk: Desk; step: number } = $props();

  const name = $derived(stepName(desk.trace, step));
  const move = (byMs: number, side?: number) => desk.move(step, desk.trace.timeMs[step] + byMs, side);
  const nudges = $derived([
    ['left', `Move ${name} 1 s earlier`, () => move(-1000)],
    ['right', `Move ${name} 1 s later`, () => move(1000)],
    ['up', `Make ${name} arrive sooner`, () => desk.reorder(step, -1)],
    ['down', `Make ${name} arrive later`, () => desk.reorder(step, 1)],
    ['redo', `Put ${name} on the other side`, () => move(0, 1 - desk.trace.side[step])],
    ['close', `Remove ${name}`, () => desk.remove(step)],
  ] as const);
</script>

<div class="screen-only" style:display="flex" style:gap="0.25rem">
  {#each nudges as [icon, label, onclick] (icon)}
    <button class="button icon" aria-label={label} title={label} {onclick}><Icon name={icon} /></button>
  {/each}
</div>
