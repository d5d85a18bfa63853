<script lang="ts">
  import Card from '../../../ui/Card.svelte';
  import type { Desk } from '../desk.svelte';
  import { rowRecords, sideRecords } from '../topic/outputs';
  import OutputTopic from '../topic/OutputTopic.svelte';
  import { settled } from './settled.svelte';

  let { desk }: { desk: Desk } = $props();

  const run = settled(
    () => desk.trace.steps,
    () => ({ trace: desk.trace, position: desk.position }),
  );
  const { trace, position } = $derived(run());
  const source = $derived(desk.view.topic ?? 'windows');
</script>

<Card title="Output topics">
  {#key source}
    <OutputTopic topic="{source}-rows" noun="row" wanted={rowRecords(trace, position)} />
    {#if trace.settings.latePolicy === 'side-output'}
      <OutputTopic topic="{source}-late" noun="late event" wanted={sideRecords(trace, position)} />
    {:else}
      <p class="hint">With the side output policy, events that come too late go to a second topic.</p>
    {/if}
  {/key}
</Card>
