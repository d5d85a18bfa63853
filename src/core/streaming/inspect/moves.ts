import { clockLagOf, runsInBatches } from '../engines/engines';
import { clockOf, tickBetween } from '../input/clock';
import { admitted } from '../input/clock-guard';
import { Step, endsBatch, isEvent } from '../model/events';
import { isBusy } from '../model/settings';
import type { Trace } from '../model/trace';
import { trackerAt } from './position';
import { reachedAt } from './tasks';

/** What took the watermark to `targetMs` or past it, during `step`. */
export type Move = { step: number; targetMs: number } & (
  | { type: 'events'; steps: number[] }
  | { type: 'marker' | 'tick' | 'clock' | 'end' }
  | { type: 'idle'; partitions: number[] }
  /** An event in an idle partition whose own watermark was there already. */
  | { type: 'woke'; partition: number }
);

/** Processing time passed on the way to the step, and that alone moved the watermark. */
function byTime(trace: Trace, step: number, targetMs: number): Move {
  const { watermark, idleTimeout } = trace.settings;
  if (clockLagOf(trace) !== undefined) return { type: 'clock', step, targetMs };
  if (!idleTimeout) return { type: 'tick', step, targetMs };
  const tracker = trackerAt(trace, step);
  const wasIdle = tracker.idle.slice();
  tracker.before!(step);
  const short = [...wasIdle.keys()].filter((partition) => tracker.marksMs[partition] < targetMs);
  const partitions = short.filter((partition) => !wasIdle[partition]);
  if (partitions.length) return { type: 'idle', step, targetMs, partitions };
  const ticked =
    'interval' in watermark && tickBetween(clockOf(trace), step, watermark.interval) !== undefined;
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
  if (runsInBatches(settings))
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
