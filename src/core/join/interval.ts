import { once } from '../cache';
import { countBelow } from '../columns';
import { NONE, Verdict, eventSteps, inTimeOrder, type Events, type Timeline } from '../streaming';
import { addPair, noPairs } from './pairs';

interface Bounds {
  lower: number;
  upper: number;
}

/** The event times, both inclusive, at which the other side matches an event. */
export const reachOf = ({ lower, upper }: Bounds, side: number, timeMs: number) =>
  side ? { fromMs: timeMs - upper, toMs: timeMs - lower } : { fromMs: timeMs + lower, toMs: timeMs + upper };

/** The watermark above which an event is let go. */
export const heldUntil = (bounds: Bounds, side: number, timeMs: number) =>
  Math.max(timeMs, reachOf(bounds, side, timeMs).toMs);

/** Flink's watermark reads 1 ms less than ours, and an event exactly on it is still taken. */
export const SLACK_MS = 1;

const WORK_PER_YIELD = 16_384;

/** Each key's events on each side, by event time. No setting changes this, so a slider does not sort again. */
const lanesOf = once((events: Events) => {
  const { key, keys, partition, timeMs } = events;
  const laneOf = (step: number) => 2 * key[step] + partition![step];
  const { from, steps } = inTimeOrder(eventSteps(events), timeMs, 2 * keys.length, laneOf);
  return { from, steps, sortedMs: new Float64Array(steps).map((step) => timeMs[step]) };
});

export function* joinIntervals(
  bounds: Bounds,
  events: Events,
  { timeMs, watermarkBeforeMs, watermarkAfterMs }: Timeline,
) {
  const { key } = events;
  const side = events.partition!;
  const verdict = new Uint8Array(timeMs.length);
  const forgottenAt = new Int32Array(timeMs.length).fill(NONE);
  const arrivals = eventSteps(events);
  const { from, steps, sortedMs } = lanesOf(events);
  const pairs = noPairs();

  /** Judges an arrival, pairs it with what is held, and says how many events that looked at. */
  function take(step: number): number {
    verdict[step] = timeMs[step] + SLACK_MS < watermarkBeforeMs[step] ? Verdict.dropped : Verdict.onTime;
    if (verdict[step] === Verdict.dropped) return 1;
    // Events are let go only when the watermark rises.
    const goneMs = Math.max(heldUntil(bounds, side[step], timeMs[step]), watermarkBeforeMs[step]) + 1;
    const goneAt = countBelow(watermarkAfterMs, goneMs);
    if (goneAt < timeMs.length) forgottenAt[step] = goneAt;

    const others = 2 * key[step] + 1 - side[step];
    const { fromMs, toMs } = reachOf(bounds, side[step], timeMs[step]);
    const first = countBelow(sortedMs, fromMs, from[others], from[others + 1]);
    let at = first;
    for (; at < from[others + 1] && sortedMs[at] <= toMs; at++) {
      const other = steps[at];
      if (other > step || verdict[other] === Verdict.dropped) continue;
      if (forgottenAt[other] === NONE || forgottenAt[other] >= step)
        addPair(pairs, step, side[step] ? other : step, side[step] ? step : other, NONE);
    }
    return 1 + at - first;
  }

  // The loop is a plain function, which the engine optimises sooner than a generator.
  function takeSome(index: number): number {
    for (let work = 0; index < arrivals.length && work < WORK_PER_YIELD; index++)
      work += take(arrivals[index]);
    return index;
  }
  for (let index = 0; (index = takeSome(index)) < arrivals.length;) yield index / arrivals.length;
  return { verdict, forgottenAt, pairs };
}
