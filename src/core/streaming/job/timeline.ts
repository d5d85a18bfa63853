import { latestRun } from '../../cache';
import { flushesAtEnd, hasTasks } from '../engines/engines';
import { timestampsOf } from '../input/clock';
import { taskColumn } from '../input/tasks';
import { isBusy, type Scenario } from '../model/settings';
import type { Timeline } from '../model/trace';
import type { Tracker } from '../watermarks/tracker';
import { trackerOf } from './parts';

/** A step can look at every partition, so the more there are, the fewer steps pass between yields. */
const LOOKS_PER_YIELD = 262_144;

function* follow(scenario: Scenario, tracker: Tracker): Generator<number, Timeline, void> {
  const timeMs = timestampsOf(scenario);
  const steps = timeMs.length;
  const marksMs = new Float64Array(steps + 1);
  marksMs[0] = tracker.watermarkMs;
  // Unless time moves between steps, one step's watermark after is the next one's before.
  const watermarkBeforeMs = tracker.before ? new Float64Array(steps) : marksMs.subarray(0, steps);
  const timeline = { timeMs, watermarkBeforeMs, watermarkAfterMs: marksMs.subarray(1) };
  const stride = Math.ceil(LOOKS_PER_YIELD / tracker.marksMs.length);
  for (let step = 0; step < steps; step += stride) {
    if (step) yield 0;
    followSteps(tracker, timeline, step, Math.min(step + stride, steps));
  }
  return hasTasks(scenario.settings) ? { ...timeline, task: taskColumn(scenario.events) } : timeline;
}

function followSteps(
  tracker: Tracker,
  { watermarkBeforeMs, watermarkAfterMs }: Timeline,
  first: number,
  last: number,
) {
  for (let step = first; step < last; step++) {
    if (tracker.before) {
      tracker.before(step);
      watermarkBeforeMs[step] = tracker.watermarkMs;
    }
    tracker.after(step);
    watermarkAfterMs[step] = tracker.watermarkMs;
  }
}

const cached = latestRun<Timeline>();

/** The first pass of a run: how time moves. It is kept while only the windows or the lateness change. */
export function runTimeline(scenario: Scenario, delaysMs?: readonly number[]) {
  const { settings } = scenario;
  const { engine, clock, replay, watermark, maxDelay, partitions, idleTimeout, clockGuard } = settings;
  const read = [engine, clock, replay, watermark, maxDelay, partitions, idleTimeout, clockGuard, delaysMs];
  const rules = [hasTasks, isBusy, flushesAtEnd].map((rule) => rule(settings));
  return cached(scenario.events, [read, rules], () => follow(scenario, trackerOf(scenario, delaysMs)));
}
