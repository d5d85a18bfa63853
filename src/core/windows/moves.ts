import { counted, listed } from '../words';
import type { Move } from './causes';
import { admitted } from './clock-guard';
import { ENGINES, isBusy } from './engines';
import { Step, isEvent, nameOf } from './events';
import { trackerAt } from './position';
import { reachedAt } from './tasks';
import type { Trace } from './trace';
import { clockLagOf, endsBatch, tickBetween } from './watermarks';
import { partitionsText } from './wording';

const MOST_NAMES = 2;

/** Processing time passed on the way to the step, and that alone moved the watermark. */
function byTime(trace: Trace, step: number, targetMs: number): Move {
  const { watermark, idleTimeout } = trace.settings;
  if (clockLagOf(trace) !== undefined) return { type: 'clock', step, targetMs };
  if (!idleTimeout) return { type: 'tick', step, targetMs };
  const tracker = trackerAt(trace, step);
  const wasIdle = tracker.idle.slice();
  tracker.arrive(step);
  const short = [...wasIdle.keys()].filter((partition) => tracker.marksMs[partition] < targetMs);
  const partitions = short.filter((partition) => !wasIdle[partition]);
  if (partitions.length) return { type: 'idle', step, targetMs, partitions };
  const ticked =
    'interval' in watermark && tickBetween(tracker.clockMs!, step, watermark.interval) !== undefined;
  return ticked ? { type: 'tick', step, targetMs } : { type: 'idle', step, targetMs, partitions: short };
}

/** The events that were new enough, among those that the batch ending at this step went by. */
function batchMovers(trace: Trace, step: number, targetMs: number): number[] {
  const { settings, timeMs } = trace;
  const events = admitted(trace);
  let last = step;
  if (isBusy(settings)) while (--last >= 0 && !endsBatch(events, last));
  const steps: number[] = [];
  for (let other = 0; other <= last; other++)
    if (isEvent(events, other) && timeMs[other] - settings.maxDelay >= targetMs) steps.push(other);
  return steps;
}

/** What first took a task's watermark to a time that it did reach. */
export function moveTo(trace: Trace, targetMs: number, task = 0): Move {
  const { settings, events, timeMs } = trace;
  const step = reachedAt(trace, task, targetMs);
  if (ENGINES[settings.engine].batched)
    return { type: 'events', step, targetMs, steps: batchMovers(trace, step, targetMs) };
  if (trace.watermarkBeforeMs[step] >= targetMs) return byTime(trace, step, targetMs);
  if (events.what?.[step] === Step.end) return { type: 'end', step, targetMs };
  const marked = settings.watermark.type === 'punctuated';
  if (!((marked ? events.markerMs![step] : timeMs[step] - settings.maxDelay) >= targetMs))
    return { type: 'woke', step, targetMs, partition: events.partition?.[step] ?? 0 };
  return marked ? { type: 'marker', step, targetMs } : { type: 'events', step, targetMs, steps: [step] };
}

/** Where the move left the watermark. An event in the same step may have taken it further. */
export const reachOf = ({ watermarkBeforeMs, watermarkAfterMs }: Trace, { step, targetMs }: Move) =>
  (watermarkBeforeMs[step] >= targetMs ? watermarkBeforeMs : watermarkAfterMs)[step];

export function eventsText({ events }: Trace, steps: readonly number[]): string {
  const names = steps
    .slice(0, steps.length > MOST_NAMES ? 1 : MOST_NAMES)
    .map((step) => nameOf(events, step));
  return listed(steps.length > MOST_NAMES ? [...names, counted(steps.length - 1, 'other')] : names);
}

/** The subject of "… took the watermark to 62 s". */
export function moverText(trace: Trace, move: Move): string {
  const { settings, events } = trace;
  switch (move.type) {
    case 'events': {
      const names = eventsText(trace, move.steps);
      if (isBusy(settings)) return `${names}, from the batch before ${nameOf(events, move.step)},`;
      const laned = settings.partitions > 1 && move.steps.length === 1;
      return laned ? `${names}, in partition ${events.partition?.[move.steps[0]] ?? 0},` : names;
    }
    case 'marker':
      return isEvent(events, move.step) ? `the marker on ${nameOf(events, move.step)}` : 'a marker';
    case 'idle':
      return `${partitionsText(move.partitions)} went idle, which`;
    case 'woke':
      return `${nameOf(events, move.step)} woke partition ${move.partition}, which`;
    case 'tick':
      return 'the periodic reading';
    case 'clock':
      return 'the processing clock';
    case 'end':
      return 'the end of input';
  }
}
