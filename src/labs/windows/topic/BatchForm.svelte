<!-- Ready-made events: the five sales, or a seeded stream. -->
<script lang="ts">
  import { writeDuration } from '../../../core/time';
  import { isEvent, type EventJson } from '../../../core/streaming';
  import { fiveSales, streamEvents } from '../../../core/windows/scenario/samples';
  import { counted } from '../../../core/words';
  import Slider from '../../../ui/controls/Slider.svelte';
  import TimeSlider from '../../../ui/controls/TimeSlider.svelte';
  import { refusalText } from '../../../ui/controls/refusal';
  import { MOST_WRITTEN_OUT, type Desk } from '../desk.svelte';
  import { freeId } from '../editing';
  import { appended, writeTime } from '../steps';

  let { desk, ondone }: { desk: Desk; ondone: () => void } = $props();

  const chosen = $state({ count: 20, keys: 1, seed: 1, everyMs: 5000, disorderMs: 20_000 });
  let problem = $state<string>();
  const verb = $derived(desk.feed ? 'Send' : 'Add');

  const choosing =
    (field: keyof typeof chosen, least: number, most: number, unit = 1) =>
    (value: number) =>
      Number.isInteger(value) && value >= least && value <= most
        ? void (chosen[field] = value)
        : `Choose ${unit > 1 ? 'a time' : 'a whole number'} from ${least / unit} to ${most / unit}.`;

  async function add(events: readonly EventJson[]) {
    const { json } = desk.bench;
    desk.playhead.seek(Infinity);
    const named = events.map((event) => ({ ...event, id: freeId(desk.trace, event.id!) }));
    problem = desk.feed
      ? await desk.feed.send(events)
      : refusalText(desk.bench.edit({ ...json, events: appended(json.events, named) }));
    if (!problem) ondone();
  }

  /** The stream carries on from the newest event. */
  function addStream() {
    const { events, steps, settings } = desk.trace;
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
    const made = streamEvents(stream, desk.feed?.partitions || settings.partitions);
    void add(made.map((event, index) => ({ ...event, id: `e${steps + index}` })));
  }
</script>

<button class="button" disabled={desk.feed?.busy} onclick={() => add(fiveSales.events)}>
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
<button class="button primary" disabled={desk.feed?.busy} onclick={addStream}>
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
