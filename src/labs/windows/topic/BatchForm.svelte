<!-- Ready-made events: the five sales, or a seeded stream. -->
<script lang="ts">
  import { writeDuration } from '../../../core/time';
  import { isEvent, type EventJson } from '../../../core/streaming';
  import { fiveSales, streamEvents } from '../../../core/windows/scenario/samples';
  import { counted } from '../../../core/words';
  import Slider from '../../../ui/controls/Slider.svelte';
  import TimeSlider from '../../../ui/controls/TimeSlider.svelte';
  import { MOST_WRITTEN_OUT, appended, writeTime } from '../../events/edits';
  import type { WindowsLab } from '../state.svelte';

  let { lab, ondone }: { lab: WindowsLab; ondone: () => void } = $props();

  const chosen = $state({ count: 20, keys: 1, seed: 1, everyMs: 5000, disorderMs: 20_000 });
  let problem = $state<string>();
  const verb = $derived(lab.feed ? 'Send' : 'Add');

  const choosing =
    (field: keyof typeof chosen, least: number, most: number, unit = 1) =>
    (value: number) =>
      Number.isInteger(value) && value >= least && value <= most
        ? void (chosen[field] = value)
        : `Choose ${unit > 1 ? 'a time' : 'a whole number'} from ${least / unit} to ${most / unit}.`;

  async function add(events: readonly EventJson[]) {
    if (lab.feed) problem = await lab.send(events);
    else {
      lab.playhead.seek(Infinity);
      const named = events.map((event) => ({ ...event, id: lab.freeId(event.id!) }));
      const refusal = lab.bench.set(['events'], appended(lab.json.events, named));
      problem = refusal && lab.refusalOf(refusal);
    }
    if (!problem) ondone();
  }

  /** The stream carries on from the newest event. */
  function addStream() {
    const { events, steps, settings } = lab.trace;
    const { count, keys, seed, everyMs, disorderMs } = chosen;
    const startMs = events.timeMs.reduce(
      (newest, ms, step) => (isEvent(events, step) ? Math.max(newest, ms) : newest),
      0,
    );
    const stream = {
      count,
      keys,
      seed,
      start: writeTime(startMs),
      every: writeDuration(everyMs),
      disorder: writeDuration(disorderMs),
    };
    const made = streamEvents(stream, lab.feed?.partitions || settings.partitions);
    void add(made.map((event, index) => ({ ...event, id: `e${steps + index}` })));
  }
</script>

<button class="button" disabled={lab.pending.length > 0} onclick={() => add(fiveSales.events)}>
  {verb} the five sales
</button>
<h3>A seeded stream</h3>
<div>
  <Slider
    label="Events"
    value={chosen.count}
    min={1}
    max={200}
    onchange={choosing('count', 1, MOST_WRITTEN_OUT)}
  />
  <TimeSlider
    label="Disorder"
    ms={chosen.disorderMs}
    maxMs={120_000}
    onchange={choosing('disorderMs', 0, 86_400_000, 1000)}
  />
  <TimeSlider
    label="One every"
    ms={chosen.everyMs}
    minMs={1000}
    maxMs={30_000}
    onchange={choosing('everyMs', 1, 86_400_000, 1000)}
  />
  <Slider label="Keys" value={chosen.keys} min={1} max={8} onchange={choosing('keys', 1, MOST_WRITTEN_OUT)} />
  <Slider label="Seed" value={chosen.seed} min={1} max={50} onchange={choosing('seed', 0, 1e9)} />
</div>
<button class="button primary" disabled={lab.pending.length > 0} onclick={addStream}>
  {verb}
  {counted(chosen.count, 'event')}
</button>
{#if problem}<p class="problem" role="alert">{problem}</p>{/if}

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.5rem 1.25rem;
  }
  h3 {
    font-size: 0.875rem;
  }
</style>
