<!-- Cards side by side in a wide lab, and stacked in a narrow one. With no cards it takes no room. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  type Props = {
    /** The row stands above the plot, but follows everything else on a phone. Its first card is the wider. */
    above?: boolean;
    /** Keeps one height, so that picking a mark does not move the plot under the pointer. */
    steady?: boolean;
    children: Snippet;
  };
  let { above = false, steady = false, children }: Props = $props();
</script>

<div class={{ above, steady }}>{@render children()}</div>

<style>
  div {
    display: flex;
    flex-direction: column;
    gap: 0.75rem;
  }
  div:not(:has(> :global(*))) {
    display: none;
  }
  @container lab (width < 44rem) {
    .above {
      order: 1;
    }
  }
  @container lab (width >= 44rem) {
    div {
      flex-flow: row wrap;
    }
    .steady {
      min-height: 11.75rem;
    }
    /* Outranks the flex of a card that grows, which is meant for a column. */
    div > :global(section[aria-label]) {
      flex: 1 1 17rem;
    }
    .above > :global(section:first-child) {
      flex: 2 1 32rem;
    }
  }
</style>
