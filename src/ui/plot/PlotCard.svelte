<!-- A lab's main card: a plot, its table equivalent, and the transport beneath. It grows to fill a column. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Card from '../Card.svelte';
  import Segmented from '../controls/Segmented.svelte';

  type Props = {
    title: string;
    hint?: string;
    legend?: Snippet;
    plot: Snippet;
    table: Snippet;
    footer?: Snippet;
  };
  let { title, hint, legend, plot, table, footer }: Props = $props();

  let shown = $state<'plot' | 'table'>('plot');
</script>

<Card {title} {hint} {footer} grow>
  {#snippet actions()}
    {@render legend?.()}
    <Segmented
      label="Show {title} as"
      hideLabel
      options={{ plot: 'Plot', table: 'Table' }}
      value={shown}
      onchange={(view) => (shown = view)}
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
