<!-- A lab twice: as the learner's function drives it, and as it should be. -->
<script lang="ts" generics="View extends object">
  import type { Component } from 'svelte';
  import type { Workbench } from '../workbench.svelte';
  import type { Plots } from './plots';

  type Props = { plots: Plots; Lab: Component<{ bench: Workbench; view: View }>; view: View };
  let { plots, Lab, view }: Props = $props();

  // An edit to one side would leave nothing to compare.
  const fixed = $derived({ ...view, controls: [], topic: undefined, axesOf: plots.correct.trace });
  const titles = { yours: 'With your function', correct: 'With a correct one' };
</script>

<div class="compare">
  {#each ['yours', 'correct'] as const as side (side)}
    <div class="side" role="group" aria-label={titles[side]}>
      <p class="eyebrow" aria-hidden="true">{titles[side]}</p>
      {#key plots[side]}<Lab bench={plots[side]} view={fixed} />{/key}
    </div>
  {/each}
</div>

<style>
  .compare {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    gap: 0.75rem;
  }
  .side {
    display: flex;
    flex-direction: column;
    gap: 0.375rem;
    min-width: 0;
    container: lab / inline-size;
  }
</style>
