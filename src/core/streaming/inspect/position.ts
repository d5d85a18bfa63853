import { countBelow } from '../../columns';
import { timekeepingOf } from '../engines/engines';
import { trackerOf } from '../job/parts';
import type { Span } from '../model/events';
import type { Scenario } from '../model/settings';
import { NONE, type Trace } from '../model/trace';
import type { Tracker } from '../watermarks/tracker';
import { ownMembers, partsOf } from './members';
import { reachedAt, streamTimeAt, taskOf } from './tasks';

/** How many rows have been emitted, and how many windows opened, at a position. */
export const rowsAt = ({ rows }: Trace, position: number) => countBelow(rows.after, position);
export const windowsAt = ({ windows }: Trace, position: number) => countBelow(windows.openedAt, position);

/** Where each partition keeps its own time, it is that of the task, or else of the latest event's. */
export function watermarkAt(trace: Trace, position: number, task?: number): number {
  if (trace.task && task !== undefined) return streamTimeAt(trace, task, position);
  return trace.watermarkAfterMs[position - 1] ?? timekeepingOf(trace.settings).startMs;
}

export interface Lane {
  partition: number;
  watermarkMs: number;
  idle: boolean;
  /** No active partition is further behind. */
  slowest: boolean;
}

/** A tracker that has followed the steps up to a position. */
export function trackerAt(scenario: Scenario, position: number, delaysMs?: readonly number[]): Tracker {
  const tracker = trackerOf(scenario, delaysMs);
  for (let step = 0; step < position; step++) {
    tracker.before?.(step);
    tracker.after(step);
  }
  return tracker;
}

/** Each partition's watermark at a position. Spark, a repartitioned stream and a clock have one for all. */
export function lanesAt(scenario: Scenario, position: number, delaysMs?: readonly number[]): Lane[] {
  const { marksMs, idle } = trackerAt(scenario, position, delaysMs);
  const leastMs = Math.min(...marksMs.filter((_, partition) => !idle[partition]));
  return Array.from(marksMs, (watermarkMs, partition) => ({
    partition,
    watermarkMs,
    idle: !!idle[partition],
    slowest: !idle[partition] && watermarkMs === leastMs,
  }));
}

/** One partition's watermark after every step, and whether it was idle then. */
export function laneOf(scenario: Scenario, partition: number, delaysMs?: readonly number[]) {
  const tracker = trackerOf(scenario, delaysMs);
  const lane = Math.min(partition, tracker.idle.length - 1);
  const idle = new Uint8Array(scenario.events.timeMs.length);
  const watermarkMs = scenario.events.timeMs.map((_, step) => {
    tracker.before?.(step);
    tracker.after(step);
    idle[step] = tracker.idle[lane];
    return tracker.marksMs[lane];
  });
  return { watermarkMs, idle };
}

/** A window's bounds and state from the end of one step until its next phase. */
export interface Phase extends Span {
  step: number;
  /** Lingering: the watermark has passed its end, and late events still count. */
  state: 'filling' | 'lingering' | 'closed' | 'merged';
}

function growthOf(trace: Trace, id: number): (Span & { step: number })[] {
  const { windows, settings, timeMs } = trace;
  if (settings.window.type !== 'session')
    return [{ step: windows.openedAt[id], startMs: windows.startMs[id], endMs: windows.endMs[id] }];
  const parts = partsOf(trace, id);
  let startMs = Math.min(...parts.map((part) => windows.startMs[part]));
  let endMs = Math.max(...parts.map((part) => windows.endMs[part]));
  const growth = [];
  for (const step of ownMembers(trace, id)) {
    const ownEndMs = timeMs[step] + settings.window.gap;
    if (growth.length && timeMs[step] >= startMs && ownEndMs <= endMs) continue;
    [startMs, endMs] = [Math.min(startMs, timeMs[step]), Math.max(endMs, ownEndMs)];
    growth.push({ step, startMs, endMs });
  }
  return growth;
}

/** A window's life, in order: each growth of a session, and each change of state. At most one phase a step. */
export function phasesOf(trace: Trace, id: number): Phase[] {
  const { windows, steps } = trace;
  const closedAt = windows.closedAt[id] === NONE ? steps : windows.closedAt[id];
  const growth = growthOf(trace, id);
  const phases: Phase[] = [];
  growth.forEach((span, index) => {
    const until = growth[index + 1]?.step ?? closedAt;
    const endedAt = Math.max(span.step, reachedAt(trace, taskOf(trace, id), span.endMs));
    if (span.step < Math.min(endedAt, until)) phases.push({ ...span, state: 'filling' });
    if (endedAt < until) phases.push({ ...span, step: endedAt, state: 'lingering' });
  });
  const state = windows.mergedInto[id] === NONE ? 'closed' : 'merged';
  if (closedAt < steps) phases.push({ ...growth.at(-1)!, step: closedAt, state });
  return phases;
}

/** Undefined before the window has opened. */
export const phaseAt = (trace: Trace, id: number, position: number) =>
  phasesOf(trace, id).findLast(({ step }) => step < position);
