import { once } from '../../cache';
import { percentile } from '../../columns';
import { hasTasks, movesOnlyWithEvents } from '../engines/engines';
import { admitted } from '../input/clock-guard';
import { eventSteps } from '../input/order';
import type { Events } from '../model/events';
import type { Scenario } from '../model/settings';

/**
 * How far each event is behind the newest before it under the same watermark, which is what `maxDelay` must cover.
 * A delay that all events share needs no waiting, so arrival times play no part.
 */
export function delaysOf(scenario: Scenario, partition?: number): Float64Array {
  const { settings } = scenario;
  const events = admitted(scenario);
  const lanes = movesOnlyWithEvents(settings) && !hasTasks(settings) ? undefined : events.partition;
  const newestMs = new Float64Array(settings.partitions).fill(-Infinity);
  const steps = eventSteps(events);
  const delaysMs = new Float64Array(steps.length);
  let count = 0;
  for (let index = 0; index < steps.length; index++) {
    const step = steps[index];
    if (partition !== undefined && lanes?.[step] !== partition) continue;
    const lane = lanes ? lanes[step] : 0;
    if (events.timeMs[step] > newestMs[lane]) newestMs[lane] = events.timeMs[step];
    delaysMs[count++] = newestMs[lane] - events.timeMs[step];
  }
  return delaysMs.subarray(0, count);
}

export const p99DelayOf = once((scenario: Scenario) => percentile(delaysOf(scenario), 0.99));

/** A wait as one would set it: from 1 s on, in whole seconds. */
export const roundedUp = (ms: number) => (ms < 1000 ? ms : Math.ceil(ms / 1000) * 1000);

/** A start for a dashboard: wait out the p99 delay, linger for twice that, and re-fire. */
export function suggestionOf(scenario: Scenario) {
  const maxDelayMs = roundedUp(p99DelayOf(scenario));
  return { maxDelayMs, allowedLatenessMs: 2 * maxDelayMs, latePolicy: 'refire' } as const;
}

/** The gaps in event time between each key's neighbouring events. */
export function gapsOf(events: Events): Float64Array {
  const { timeMs, key, keys } = events;
  const steps = eventSteps(events);
  const from = new Int32Array(keys.length + 2);
  for (let index = 0; index < steps.length; index++) from[key[steps[index]] + 2]++;
  for (let group = 2; group < from.length; group++) from[group] += from[group - 1];
  // The times themselves are gathered by key, as numbers sort far faster than steps do.
  const valuesMs = new Float64Array(steps.length);
  for (let index = 0; index < steps.length; index++)
    valuesMs[from[key[steps[index]] + 1]++] = timeMs[steps[index]];
  let count = 0;
  for (let group = 0; group < keys.length; group++) {
    if (from[group + 1] - from[group] > 1) valuesMs.subarray(from[group], from[group + 1]).sort();
    for (let at = from[group] + 1; at < from[group + 1]; at++)
      valuesMs[count++] = valuesMs[at] - valuesMs[at - 1];
  }
  return valuesMs.subarray(0, count);
}

/** The longest that one partition sent nothing, measured by how far the others' event time moved meanwhile. */
export function longestSilence({ events, settings }: Scenario) {
  const steps = eventSteps(events);
  const heard = Array.from({ length: settings.partitions }, () => ({
    newestMs: events.timeMs[steps[0]],
    index: -1,
  }));
  let longest = { partition: 0, forMs: 0, events: 0, ever: true };
  let newestMs = -Infinity;
  const weigh = (partition: number, index: number, last: boolean) => {
    const since = heard[partition];
    const silence = {
      partition,
      forMs: newestMs - since.newestMs,
      events: index - since.index - 1,
      ever: !last || since.index >= 0,
    };
    // One or two events elsewhere are only a sparse stream.
    if ((silence.events > 2 || !silence.ever) && silence.forMs > longest.forMs) longest = silence;
  };
  steps.forEach((step, index) => {
    const partition = events.partition?.[step] ?? 0;
    weigh(partition, index, false);
    newestMs = Math.max(newestMs, events.timeMs[step]);
    heard[partition].newestMs = newestMs;
    heard[partition].index = index;
  });
  heard.forEach((_, partition) => weigh(partition, steps.length, true));
  return longest;
}
