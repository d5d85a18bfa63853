import type { Events } from '../windows/events';
import { eventSteps, inTimeOrder } from '../windows/order';
import { countBelow } from '../windows/position';
import { NONE, Verdict, type Timeline } from '../windows/trace';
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

export function* joinIntervals(
  bounds: Bounds,
  events: Events,
  { timeMs, watermarkBeforeMs, watermarkAfterMs }: Timeline,
) {
  const { key, keys } = events;
  const side = events.partition!;
  const verdict = new Uint8Array(timeMs.length);
  const forgottenAt = new Int32Array(timeMs.length).fill(NONE);
  const taken = eventSteps(events).filter((step) => {
    verdict[step] = timeMs[step] + SLACK_MS < watermarkBeforeMs[step] ? Verdict.dropped : Verdict.onTime;
    if (verdict[step] === Verdict.dropped) return false;
    // Events are let go only when the watermark rises.
    const goneMs = Math.max(heldUntil(bounds, side[step], timeMs[step]), watermarkBeforeMs[step]) + 1;
    const goneAt = countBelow(watermarkAfterMs, goneMs);
    if (goneAt < timeMs.length) forgottenAt[step] = goneAt;
    return true;
  });
  yield 0;
  const { from, steps } = inTimeOrder(taken, timeMs, 2 * keys.length, (step) => 2 * key[step] + side[step]);
  const sortedMs = new Float64Array(steps).map((step) => timeMs[step]);
  const pairs = noPairs();
  let work = 0;
  for (const step of taken) {
    const others = 2 * key[step] + 1 - side[step];
    const { fromMs, toMs } = reachOf(bounds, side[step], timeMs[step]);
    for (
      let at = countBelow(sortedMs, fromMs, from[others], from[others + 1]);
      at < from[others + 1] && sortedMs[at] <= toMs;
      at++
    ) {
      const other = steps[at];
      work++;
      if (other > step || (forgottenAt[other] !== NONE && forgottenAt[other] < step)) continue;
      addPair(pairs, step, side[step] ? other : step, side[step] ? step : other, NONE);
    }
    if (++work < WORK_PER_YIELD) continue;
    work = 0;
    yield step / timeMs.length;
  }
  return { verdict, forgottenAt, pairs };
}
