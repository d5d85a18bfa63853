<!-- A code cell above the lab. Once the learner's function drives the plot, theirs is drawn beside the right one. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Cell from '../../ui/cell/Cell.svelte';
  import Compare from '../../ui/cell/Compare.svelte';
  import type { Desk } from './desk.svelte';
  import DeskView from './DeskView.svelte';

  let { desk, ...cell }: { desk: Desk } & ComponentProps<typeof Cell> = $props();
  let plots = $state.raw<ComponentProps<typeof Compare>['plots']>();
</script>

<Cell {...cell} records={desk.topic?.records} bench={desk.open?.bench} onplot={(drawn) => (plots = drawn)} />
{#if plots && desk.open}
  <Compare {plots} Lab={desk.open.Lab} view={desk.view} />
{:else}
  <DeskView {desk} />
{/if}
