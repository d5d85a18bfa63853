<!-- The card above a plot that says where its events come from. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { showsControl, type LabView } from '../lab';
  import TopicNames from './TopicNames.svelte';
  import type { TopicFeed } from './topics.svelte';

  let { feed, view, children }: { feed?: TopicFeed; view: LabView; children: Snippet } = $props();
</script>

<section aria-label={feed ? 'Topic' : 'Events'}>
  <header>
    {#if feed}
      <TopicNames {feed} opens={showsControl(view, 'topic')} />
    {:else}
      <h2>Events</h2>
      <p class="hint">in order of arrival</p>
    {/if}
  </header>
  {@render children()}
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem 1rem;
    padding: 0.625rem 1.125rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
  }
  h2 {
    font-size: 0.875rem;
  }
  @container lab (width < 40rem) {
    header {
      flex: 1 1 60%;
    }
    section > :global(div) {
      order: 1;
    }
  }
</style>
