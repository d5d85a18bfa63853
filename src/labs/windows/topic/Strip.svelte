<!-- The topic, or the scenario's own events, as a row of records. -->
<script lang="ts">
  import { isEvent, stepOf } from '../../../core/streaming';
  import Icon from '../../../ui/Icon.svelte';
  import { clamp } from '../../../ui/plot/scale';
  import type { Desk } from '../desk.svelte';
  import { shortTime } from '../../../ui/plot/time-ticks';
  import { shortened, stepName, stepTime, toneOf } from '../names';
  import Chips, { type Chip } from './Chips.svelte';
  import type { Entry } from './records';
  import TopicHeading from './TopicHeading.svelte';

  let { desk, judged }: { desk: Desk; judged: boolean } = $props();

  const MOST_CHIPS = 24;

  let adding = $state(false);
  const { trace, position, feed } = $derived(desk);
  const { topic } = $derived(desk.view);
  const count = $derived(topic ? (feed?.entries.length ?? 0) : trace.steps);

  // The chips stay put under a pointer that is only passing over them.
  let first = 0;
  const from = $derived.by(() => {
    const { type, index = 0 } = desk.focus ?? {};
    const lost = index < first || index >= first + MOST_CHIPS - 2;
    if (!desk.hovered && lost && (type === 'step' || type === 'record' || !type))
      first = index - MOST_CHIPS / 2;
    return (first = clamp(first, 0, Math.max(0, count - MOST_CHIPS)));
  });

  const arrived = (step: number): Partial<Chip> => ({
    focus: { type: 'step', index: step },
    ...(step < position && {
      tone: judged || !isEvent(trace.events, step) ? toneOf(trace, step) : 'on-time',
    }),
  });

  const ownChip = (index: number): Chip => ({
    index,
    partition: trace.events.partition?.[index] ?? 0,
    place: `${trace.settings.partitions > 1 ? '' : 'arrival '}${index}`,
    name: shortened(stepName(trace, index)),
    time: stepTime(trace, index),
    ...arrived(index),
  });

  function recordChip(entry: Entry, index: number): Chip {
    const { partition, offset, value } = entry.record;
    const chip = { index, partition, place: `offset ${offset}` };
    if (!entry.event) {
      const why = {
        tone: 'plain',
        title: `Why is offset ${offset} not in the plot?`,
        sentence: entry.unreadable,
      } as const;
      const focus = { type: 'record', index, why } as const;
      return { ...chip, name: 'no event time', time: `“${shortened(value ?? '')}”`, tone: 'plain', focus };
    }
    const { id, label = id } = entry.event;
    const step = trace.events.ids?.[index] === id ? index : stepOf(trace.events, id);
    const shown = { ...chip, name: shortened(label), time: shortTime(entry.timeMs) };
    if (step < 0) return { ...shown, change: desk.bench.progress === undefined ? 'left out' : undefined };
    const moved = trace.events.timeMs[step] !== entry.timeMs;
    return { ...shown, ...arrived(step), change: moved ? `→ ${stepTime(trace, step)}` : undefined };
  }

  const chips = $derived(
    Array.from({ length: Math.min(count, MOST_CHIPS) }, (_, place) =>
      topic ? recordChip(feed!.entries[from + place], from + place) : ownChip(from + place),
    ).filter(({ focus }) => focus?.type !== 'step' || focus.index < desk.playhead.limit),
  );
</script>

<section aria-label={topic ? 'Topic' : 'Events'}>
  <header>
    {#if topic}
      <TopicHeading {desk} {topic} />
    {:else}
      <h2>Events</h2>
      <p class="hint">in order of arrival</p>
    {/if}
  </header>
  <Chips {desk} {chips} partitions={topic ? (feed?.partitions ?? 0) : trace.settings.partitions} />
  {#if desk.editable}
    <button class="button add screen-only" onclick={() => (adding = true)}><Icon name="plus" /> Add</button>
  {/if}
</section>
{#if adding}
  {#await import('./AddDialog.svelte') then { default: AddDialog }}
    <AddDialog {desk} onclose={() => (adding = false)} />
  {/await}
{/if}

<style>
  section {
    display: flex;
    gap: 0.5rem;
    padding: 0.75rem 1.125rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
  }
  header {
    align-content: center;
    min-width: 7.5rem;
    line-height: 1.4;
  }
  header :global(h2) {
    font-size: 0.875rem;
  }
  .add {
    border: 1px dashed var(--edge);
    font-size: 0.875rem;
  }
  @container lab (width < 40rem) {
    section {
      flex-wrap: wrap;
      padding: 0.625rem 0.75rem;
    }
    header {
      flex: 1 1 60%;
    }
    section > :global(div) {
      order: 1;
    }
  }
</style>
