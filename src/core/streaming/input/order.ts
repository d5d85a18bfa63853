import { once } from '../../cache';
import { isEvent, type Events } from '../model/events';

/** The steps that are events. */
export const eventSteps = once((events: Events) => {
  const steps = new Int32Array(events.key.length);
  let count = 0;
  for (let step = 0; step < steps.length; step++) if (isEvent(events, step)) steps[count++] = step;
  return steps.subarray(0, count);
});

/** The steps of each group, in order of event time. Group `g` is `steps[from[g]]` up to `steps[from[g + 1]]`. */
export function inTimeOrder(
  steps: Int32Array,
  timeMs: Float64Array,
  groups: number,
  groupOf: (step: number) => number,
) {
  const from = new Int32Array(groups + 2);
  for (const step of steps) from[groupOf(step) + 2]++;
  for (let group = 2; group < from.length; group++) from[group] += from[group - 1];
  const sorted = new Int32Array(steps.length);
  for (const step of steps) sorted[from[groupOf(step) + 1]++] = step;
  for (let group = 0; group < groups; group++) {
    if (from[group + 1] - from[group] > 1)
      sorted.subarray(from[group], from[group + 1]).sort((a, b) => timeMs[a] - timeMs[b] || a - b);
  }
  return { from, steps: sorted };
}

/** For each step, how far it is behind the newest event time before it. Above 0 it is out of order. */
export const behindOf = once((events: Events) => {
  const { timeMs } = events;
  const behindMs = new Float64Array(timeMs.length);
  for (let step = 0, newestMs = -Infinity; step < timeMs.length; step++) {
    if (!isEvent(events, step)) continue;
    newestMs = Math.max(newestMs, timeMs[step]);
    behindMs[step] = newestMs - timeMs[step];
  }
  return behindMs;
});
