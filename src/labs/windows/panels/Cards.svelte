<!-- The cards under the plot. All but the rows are loaded when they are first shown. -->
<script lang="ts">
  import type { Desk } from '../desk.svelte';
  import Rows from './Rows.svelte';

  const LOADERS = {
    curve: () => import('./Curve.svelte'),
    totals: () => import('./Totals.svelte'),
    downstream: () => import('./Downstream.svelte'),
    lanes: () => import('./Lanes.svelte'),
    outputs: () => import('./Outputs.svelte'),
    code: () => import('./Code.svelte'),
  };

  type Props = {
    desk: Desk;
    names: readonly ('rows' | keyof typeof LOADERS)[];
    /** Whether there is a "why?" card that may say why there is no row. */
    explains: boolean;
  };
  let { desk, names, explains }: Props = $props();
</script>

{#each names as name (name)}
  {#if name === 'rows'}
    <Rows {desk} {explains} sums={!desk.view.controls && !names.includes('downstream')} />
  {:else}
    {#await LOADERS[name]() then { default: Panel }}<Panel {desk} />{/await}
  {/if}
{/each}
