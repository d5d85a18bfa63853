<script lang="ts">
  import { connect } from '../../../client/connect';
  import { counted } from '../../../core/words';
  import { showsControl } from '../../lab';
  import type { Desk } from '../desk.svelte';
  import { shortened } from '../names';

  let { desk, topic }: { desk: Desk; topic: string } = $props();

  const connection = connect();
  let open = $state(false);
  const { partitions, caughtUp, entries, events } = $derived(
    desk.feed ?? { partitions: 0, caughtUp: false, entries: [], events: [] },
  );
  const unreadable = $derived(entries.length - events.length);
  const extent = $derived(
    partitions > 1
      ? counted(partitions, 'partition')
      : partitions
        ? 'partition 0'
        : caughtUp
          ? 'empty'
          : 'connecting',
  );
  const name = $derived(`${shortened(topic)}, ${extent}`);
</script>

<h2>{connection.log === 'kafka' ? 'Kafka topic' : 'Topic'}</h2>
{#if showsControl(desk.view, 'topic')}
  <button class="hint" aria-haspopup="dialog" title="Reach or clear this topic" onclick={() => (open = true)}>
    {name}
  </button>
{:else}
  <p class="hint">{name}</p>
{/if}
{#if unreadable}<p class="problem">{unreadable} unreadable</p>{/if}
{#if open && desk.feed}
  {#await import('./TopicDialog.svelte') then { default: TopicDialog }}
    <TopicDialog feed={desk.feed} onclose={() => (open = false)} />
  {/await}
{/if}

<style>
  button {
    min-height: 1.5rem;
    padding: 0;
    border: 0;
    background: none;
    outline-offset: -1px;
    text-decoration: underline;
    text-underline-offset: 0.2em;
  }
</style>
