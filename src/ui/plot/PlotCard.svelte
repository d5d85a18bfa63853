<!-- A lab's main card: a plot and its table equivalent. It grows to fill a column. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Card from '../Card.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { heldDisplay, type Display } from './display';

  type Props = {
    title: string;
    hint?: string;
    legend?: Snippet;
    plot: Snippet;
    table: Snippet;
  };
  let { title, hint, legend, plot, table }: Props = $props();

  const own = $state<Display>({ shown: undefined });
  const display = heldDisplay() ?? own;
  const shown = $derived(display.shown === 'table' ? 'table' : 'plot');
</script>

<Card {title} {hint} actions={legend} grow>
  {#snippet corner()}
    <Segmented
      label="Show {title} as"
      hideLabel
      options={{ plot: 'Plot', table: 'Table' }}
      value={shown}
      onchange={(view) => (display.shown = view === 'table' ? view : undefined)}
    />
  {/snippet}
  <!-- Export as SVG or PNG looks for data-plot. -->
  <div data-plot={shown === 'plot' ? title : undefined}>{@render (shown === 'plot' ? plot : table)()}</div>
</Card>

<style>
  div {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
</style>
