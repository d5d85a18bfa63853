<!-- On a topic, time that really passes leaves no record. This says so, and offers the wait that would bring a row. -->
<script lang="ts">
  import { spoken, writeDuration } from '../../../core/time';
  import { waitStepMs } from '../../../core/streaming';
  import { whyNoRow } from '../../../core/windows/why/no-row';
  import type { WindowsLab } from '../state.svelte';

  let { lab }: { lab: WindowsLab } = $props();

  const { trace } = $derived(lab.settled());
  const waitMs = $derived.by(() => {
    const { cause } = whyNoRow(trace);
    if (cause?.type === 'trigger') return cause.events ? undefined : cause.waitMs;
    return cause?.type === 'waiting' ? cause.release.waitMs : undefined;
  });

  async function pass(ms: number) {
    const wait = writeDuration(waitStepMs(lab.trace, ms));
    lab.problem = await lab.add({ id: lab.freeId('wait'), wait });
  }
</script>

<p class="hint">
  Processing time moves here only when a record arrives or you add a wait.
  {#if waitMs && lab.editable && lab.offers('events.steps')}
    <button class="button" onclick={() => pass(waitMs)}>Let {spoken(waitMs)} pass</button>
  {/if}
</p>

<style>
  p {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 0.5rem;
    min-height: 1.625rem;
    font-size: 0.75rem;
  }
  @container lab (width >= 60rem) {
    p {
      margin-bottom: -0.625rem;
    }
  }
  button {
    min-height: 1.625rem;
    font-size: inherit;
  }
</style>
