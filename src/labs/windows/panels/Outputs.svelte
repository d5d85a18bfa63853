<script lang="ts">
  import Card from '../../../ui/Card.svelte';
  import type { WindowsLab } from '../state.svelte';
  import { rowOutput, sideOutput } from '../topic/outputs';
  import OutputTopic from '../topic/OutputTopic.svelte';

  let { lab }: { lab: WindowsLab } = $props();

  const { trace, position } = $derived(lab.settled());
  const source = $derived(lab.view.topic ?? 'windows');
</script>

<Card title="Output topics">
  {#key source}
    <OutputTopic topic="{source}-rows" noun="row" output={rowOutput(trace, position)} />
    {#if trace.settings.latePolicy === 'side-output'}
      <OutputTopic topic="{source}-late" noun="late event" output={sideOutput(trace, position)} />
    {:else}
      <p class="hint">With the side output policy, events that come too late go to a second topic.</p>
    {/if}
  {/key}
</Card>
