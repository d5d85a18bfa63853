<!-- Over the plot: the offer to fill an empty topic, and the sign that the plot is a what-if. -->
<script lang="ts">
  import { counted } from '../../core/words';
  import type { StreamLab } from './stream-lab.svelte';

  let { lab }: { lab: StreamLab } = $props();
  const { feed, pending } = $derived(lab);

  async function sendOwn({ detail }: MouseEvent) {
    // The log may acknowledge the first click of a double click before the second comes.
    if (detail < 2) lab.problem = await lab.send(feed!.own);
  }
</script>

{#if !feed}
  <!-- The events are the scenario's own. -->
{:else if feed.problem}
  <p class="problem" role="alert">{feed.problem}</p>
{:else if feed.differs}
  <p class="what-if hint" role="status">
    What-if: {feed.repartitioned
      ? `the topic has ${counted(feed.partitions, 'partition')}`
      : 'this differs from the topic'}
    <button class="button" onclick={() => feed.dropWhatIf()}>Back to the topic</button>
  </p>
{:else if !feed.entries.length && !pending.length}
  <div class="empty">
    <p class="quiet">{feed.caughtUp ? 'The topic is empty.' : 'Reading the topic…'}</p>
    {#if feed.caughtUp && feed.own.length}
      <button class="button primary large" onclick={sendOwn}>
        Send {counted(feed.own.length, 'event')}
      </button>
    {/if}
  </div>
{/if}

<style>
  .empty {
    position: absolute;
    top: 45%;
    left: 50%;
    display: grid;
    gap: 0.75rem;
    padding: 1rem;
    border-radius: var(--radius);
    background: var(--paper);
    text-align: center;
    translate: -50% -50%;
  }
  .what-if {
    position: absolute;
    right: 0;
    bottom: -0.625rem;
    display: flex;
    align-items: center;
    gap: 0.5rem;
    padding-left: 0.5rem;
    background: var(--paper);
    color: var(--ink);
    font-size: 0.75rem;
  }
  .what-if button {
    min-height: 1.625rem;
    border: 1px dashed var(--ink);
    font-size: inherit;
  }
  @container lab (width < 60rem) {
    .what-if {
      position: static;
      justify-content: end;
    }
  }
</style>
