<!-- The steps that are no events. -->
<script lang="ts">
  import { writeDuration } from '../../../core/time';
  import { Step, type StepJson } from '../../../core/streaming';
  import TimeField from '../../../ui/controls/TimeField.svelte';
  import type { WindowsLab } from '../state.svelte';
  import { writeTime } from '../../events/edits';

  let { lab, ondone }: { lab: WindowsLab; ondone: () => void } = $props();

  let [waitMs, markerMs] = $state([60_000, 60_000]);
  let problem = $state<string>();
  const ended = $derived(lab.trace.events.what?.at(-1) === Step.end);

  async function addStep(name: string, step: StepJson) {
    problem = await lab.add({ id: lab.freeId(name), ...step });
    if (!problem) ondone();
  }
</script>

<div>
  <TimeField label="Let processing time pass" ms={waitMs} onchange={(ms) => void (waitMs = ms)} />
  <button class="button" onclick={() => addStep('wait', { wait: writeDuration(waitMs) })}>Wait</button>
  <TimeField
    label="A marker for a punctuated watermark"
    ms={markerMs}
    onchange={(ms) => void (markerMs = ms)}
  />
  <button class="button" onclick={() => addStep('marker', { watermark: writeTime(markerMs) })}>
    Add the marker
  </button>
  <p class="hint">No more events will come.</p>
  <button class="button" disabled={ended} onclick={() => addStep('end', { end: true })}>End the input</button>
</div>
{#if lab.feed}<p class="hint">These are not records, so they stay in this page, as a what-if.</p>{/if}
{#if problem}<p class="problem" role="alert">{problem}</p>{/if}

<style>
  div {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: end;
    gap: 0.75rem;
  }
  div p {
    align-self: center;
  }
</style>
