<!-- Follows a topic for as long as it is mounted. It draws nothing. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { connect } from '../../../client/connect';
  import type { Desk } from '../desk.svelte';
  import { feedOf } from './feed.svelte';

  let { desk, topic }: { desk: Desk; topic: string } = $props();
  const feed = $derived(feedOf(desk.bench, topic));

  $effect(() => {
    const mine = feed;
    const followed = untrack(() => connect().follow(mine.topic));
    // A lesson may load another scenario, and other settings may let a refused topic in.
    const restart = $derived(mine.bench.json.events && !mine.problem ? mine.bench.start : mine.bench.json);
    $effect(() => {
      const { records, partitions, caughtUp } = followed;
      void restart;
      untrack(() => mine.take(caughtUp ? records : undefined, partitions));
      desk.feed = mine;
    });
    return () => {
      followed.stop();
      desk.feed = undefined;
    };
  });
</script>
