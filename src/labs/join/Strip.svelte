<!-- Both sides' events in their one order of arrival. -->
<script lang="ts">
  import { sideName } from '../../core/join/scenario';
  import { isEvent } from '../../core/streaming';
  import { clamp } from '../../ui/plot/scale';
  import { shortened, stepName, stepTime, toneOf } from '../windows/names';
  import Chips, { type Chip } from '../windows/topic/Chips.svelte';
  import AddEvent from './AddEvent.svelte';
  import Bar from './Bar.svelte';
  import type { Desk } from './desk.svelte';

  let { desk }: { desk: Desk } = $props();

  const MOST_CHIPS = 24;
  const { trace, position, feed, view } = $derived(desk);
  const names = $derived([0, 1].map((side) => shortened(sideName(trace.settings, side))));
  const count = $derived(desk.playhead.limit);
  const first = $derived(clamp(position - MOST_CHIPS / 2, 0, Math.max(0, count - MOST_CHIPS)));

  function chipOf(index: number): Chip {
    const id = trace.events.ids?.[index];
    const record = feed?.entries.find(({ event }) => event?.id === id)?.record;
    return {
      index,
      partition: isEvent(trace.events, index) ? trace.side[index] : 0,
      place: record ? `offset ${record.offset}` : '',
      name: shortened(stepName(trace, index)),
      time: stepTime(trace, index),
      tone: index < position ? toneOf(trace, index) : undefined,
      focus: { type: 'step', index },
    };
  }
  const chips = $derived(
    Array.from({ length: Math.min(count, MOST_CHIPS) }, (_, place) => chipOf(first + place)),
  );
</script>

<Bar {feed} {view}>
  <Chips {desk} {chips} {names} partitions={2} />
  {#if desk.editable}
    <AddEvent
      key={trace.events.keys[0] ?? 'ann'}
      sides={{ left: names[0], right: names[1] }}
      onadd={(event) => desk.add(event)}
    />
  {/if}
</Bar>
