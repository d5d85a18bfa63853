<!-- The "why?" card, with buttons that walk through the requests. -->
<script lang="ts">
  import type { Why } from '../../core/why';
  import Icon from '../../ui/Icon.svelte';
  import WhyCard from '../../ui/WhyCard.svelte';

  type Props = { why: Why | undefined; announced: boolean; onstep: (by: number) => void };
  let { why, announced, onstep }: Props = $props();
</script>

<div class="explanation">
  <WhyCard {why} prompt="Pick a request to see what became of it." />
  <div class="picker screen-only">
    <button class="button plain icon" aria-label="Previous request" onclick={() => onstep(-1)}>
      <Icon name="left" />
    </button>
    <button class="button plain icon" aria-label="Next request" onclick={() => onstep(1)}>
      <Icon name="right" />
    </button>
  </div>
  <p class="unseen" aria-live="polite">{announced && why ? `${why.title} ${why.sentence}` : ''}</p>
</div>

<style>
  .explanation {
    position: relative;
    display: grid;
  }
  .explanation :global(h2) {
    padding-right: calc(2 * var(--target) - 0.5rem);
  }
  /* On a projector the card is narrow, and a sum reads best on one line. */
  :global([data-projector]) .explanation :global(.equation) {
    column-gap: 0.125rem;
    padding-inline: 0.125rem;
  }
  :global([data-projector]) .explanation :global(.equation b) {
    font-size: 0.875rem;
  }
  .picker {
    position: absolute;
    top: calc(1.5rem - var(--target) / 2);
    right: 0.5rem;
    display: flex;
  }
</style>
