import { latest } from '../../cache';
import { Step, isEvent } from '../model/events';
import type { Scenario } from '../model/settings';

const cachedClock = latest<Float64Array>();

/**
 * The processing time at each step. It never goes back. An event with no `arrival` comes as soon as it can:
 * at its own time, or at once if that is past.
 */
export function clockOf({ events, settings: { replay } }: Scenario): Float64Array {
  return cachedClock(events, [replay], () => {
    const { timeMs, arrivalMs, what } = events;
    const dueMs = (step: number) => (arrivalMs && arrivalMs[step] >= -Infinity ? arrivalMs : timeMs)[step];
    const first = what ? what.indexOf(Step.event) : 0;
    const firstMs = dueMs(first) ?? 0;
    const clockMs = new Float64Array(timeMs.length);
    for (let step = 0, nowMs = firstMs; step < timeMs.length; step++) {
      if (isEvent(events, step)) nowMs = Math.max(nowMs, dueMs(step));
      else if (what![step] === Step.wait) nowMs += timeMs[step];
      clockMs[step] = replay ? replay.at + Math.floor((nowMs - firstMs) / replay.speed) : nowMs;
    }
    return clockMs;
  });
}

/** When a timer that ticks at each multiple of the interval next does so. */
export const tickAfter = (timeMs: number, intervalMs: number) =>
  (Math.floor(timeMs / intervalMs) + 1) * intervalMs;

/** The first multiple of the interval that the clock reached on its way to this step, if any. */
export function tickBetween(clockMs: Float64Array, step: number, intervalMs: number): number | undefined {
  if (!intervalMs || !step) return undefined;
  const tickMs = tickAfter(clockMs[step - 1], intervalMs);
  return tickMs <= clockMs[step] ? tickMs : undefined;
}

/** The time that places each event: its own, or its arrival if windows follow the processing clock. */
export const timestampsOf = (scenario: Scenario) =>
  scenario.settings.clock === 'processing' ? clockOf(scenario) : scenario.events.timeMs;
