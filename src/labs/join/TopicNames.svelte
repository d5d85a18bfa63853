<!-- The topics' names. Each opens its records, the commands that reach it, and Clear. -->
<script lang="ts">
  import { connect } from '../../client/connect';
  import TopicDialog from '../windows/topic/TopicDialog.svelte';
  import type { TopicFeed } from './topics.svelte';

  let { feed, opens }: { feed: TopicFeed; opens: boolean } = $props();

  const connection = connect();
  let open = $state<number>();
  const unreadable = $derived(feed.entries.length - feed.events.length);
</script>

<h2>{connection.log === 'kafka' ? 'Kafka topic' : 'Topic'}{feed.names.length > 1 ? 's' : ''}</h2>
<p class="hint">
  {#each feed.names as name, side (name)}
    {#if opens}
      <button aria-haspopup="dialog" title="Reach or clear this topic" onclick={() => (open = side)}>
        {name}
      </button>
    {:else}<span>{name}</span>{/if}
  {/each}
</p>
{#if unreadable}<p class="problem">{unreadable} unreadable</p>{/if}
{#if open !== undefined}<TopicDialog feed={feed.part(open)} onclose={() => (open = undefined)} />{/if}

<style>
  h2 {
    font-size: 0.875rem;
  }
  .hint {
    display: flex;
    gap: 0.5rem;
  }
  button {
    min-height: 1.5rem;
    padding: 0;
    border: 0;
    background: none;
    text-decoration: underline;
    text-underline-offset: 0.2em;
  }
</style>
