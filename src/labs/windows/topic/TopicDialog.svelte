<script lang="ts">
  import { instant } from '../../../core/time';
  import { counted } from '../../../core/words';
  import DataTable from '../../../ui/DataTable.svelte';
  import Dialog from '../../../ui/Dialog.svelte';
  import { focus } from '../../../ui/focus';
  import { shortened } from '../names';
  import type { Feed } from './feed.svelte';
  import Reach from './Reach.svelte';

  type Topic = Pick<Feed, 'topic' | 'entries' | 'partitions' | 'busy' | 'clear'>;
  let { feed, onclose }: { feed: Topic; onclose: () => void } = $props();

  let problem = $state<string>();
  let sure = $state(false);

  function values(index: number) {
    const { record, unreadable } = feed.entries[index];
    const { partition, offset, timestampMs, key, value } = record;
    return [
      partition,
      offset,
      instant(timestampMs),
      shortened(key ?? '', 40),
      shortened(value ?? '', 80),
      unreadable ?? '',
    ];
  }

  async function clear() {
    problem = await feed.clear();
    if (!problem) onclose();
  }
</script>

<Dialog title="Topic {feed.topic}" wide {onclose}>
  <div class="records">
    <DataTable
      caption="Records"
      columns={['Partition', 'Offset', 'Arrived (UTC)', 'Key', 'Value', 'Fault']}
      count={feed.entries.length}
      {values}
      empty="The topic is empty."
    />
  </div>
  <h3>From a shell</h3>
  {#if !feed.partitions}<p class="hint">
      The topic is made when you send its first event from this page.
    </p>{/if}
  <Reach topic={feed.topic} writable />
  <h3>Start again</h3>
  <p class="hint">A topic only grows. Clearing deletes it, and Undo cannot bring it back.</p>
  <div>
    {#if sure}
      <button class="button primary" disabled={feed.busy} onclick={clear} {@attach focus}>
        Delete {counted(feed.entries.length, 'record')}
      </button>
    {:else}
      <button class="button" disabled={!feed.partitions} onclick={() => (sure = true)}>
        Clear the topic
      </button>
    {/if}
  </div>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
</Dialog>

<style>
  .records {
    --table-height: 13rem;
    min-width: 0;
  }
  h3 {
    font-size: 0.875rem;
  }
</style>
