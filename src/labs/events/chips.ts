import { SIDES, type JoinEventJson } from '../../core/join/scenario';
import { readTime } from '../../core/time';
import type { Tone } from '../../core/why';
import { isEvent, stepOf, type EventJson } from '../../core/streaming';
import { shortTime } from '../../ui/plot/time-ticks';
import type { EventLab, Focus } from './event-lab.svelte';
import { shortened, stepName, stepTime, toneOf } from './names';
import { sideOf } from './topics.svelte';

/** A record or an event in the strip. */
export interface Chip {
  /** Its partition, or its side of a join. */
  lane: number;
  /** `offset 4` */
  place: string;
  name: string;
  time: string;
  /** What a what-if has done to it. */
  change?: string;
  /** Left out until it has arrived in the plot. */
  tone?: Tone;
  focus?: Focus;
  pending?: boolean;
}

const arrived = ({ trace, position, judged }: EventLab, step: number): Partial<Chip> => ({
  focus: { type: 'step', index: step },
  ...(step < position && { tone: judged || !isEvent(trace.events, step) ? toneOf(trace, step) : 'on-time' }),
});

export const stepChip = (lab: EventLab, step: number): Chip => ({
  lane: lab.events.partition?.[step] ?? 0,
  place: lab.sides ? '' : `${(lab.json.partitions ?? 1) > 1 ? '' : 'arrival '}${step}`,
  name: shortened(stepName(lab.trace, step)),
  time: stepTime(lab.trace, step),
  ...arrived(lab, step),
});

export function recordChip(lab: EventLab, index: number): Chip {
  const { trace, events } = lab;
  const entry = lab.feed!.entries[index];
  const { partition, offset, value } = entry.record;
  const chip = { lane: lab.sides ? sideOf(entry.record) : partition, place: `offset ${offset}` };
  if (!entry.event) {
    const focus = { type: 'record', index } as const;
    return { ...chip, name: 'no event time', time: `“${shortened(value ?? '')}”`, tone: 'plain', focus };
  }
  const { id, label = id } = entry.event;
  const step = events.ids?.[index] === id ? index : stepOf(events, id);
  const shown = { ...chip, name: shortened(label), time: shortTime(entry.timeMs) };
  if (step < 0) return { ...shown, change: lab.bench.progress === undefined ? 'left out' : undefined };
  const moved = events.timeMs[step] !== entry.timeMs;
  return { ...shown, ...arrived(lab, step), change: moved ? `→ ${stepTime(trace, step)}` : undefined };
}

export const laneOf = (event: EventJson) =>
  'side' in event ? SIDES.indexOf((event as JoinEventJson).side) : (event.partition ?? 0);

export const pendingChip = (event: EventJson): Chip => ({
  lane: laneOf(event),
  place: 'sending…',
  name: shortened(event.label ?? event.id ?? ''),
  time: shortTime(readTime(event.time)!),
  pending: true,
});
