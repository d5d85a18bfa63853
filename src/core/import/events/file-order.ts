import { countBelow, percentile } from '../../columns';
import { withoutMissing } from './strays';

/** Which way event time runs down a file that has no arrival times. `grouped` and `shuffled` run no way. */
export type Direction = 'forwards' | 'backwards' | 'grouped' | 'shuffled';

const SURVEYED = 5000;
/** In a few rows, a disorder of less than this may well be real. */
const BELIEVABLE_MS = 300_000;

export function runs(values: Float64Array, direction: 1 | -1) {
  for (let row = 1; row < values.length; row++)
    if (direction * (values[row] - values[row - 1]) < 0) return false;
  return true;
}

/** The rows at which a column's value changes, and the first. */
export function blockStarts(column: Int32Array, most: number): number[] | undefined {
  const starts = [0];
  for (let row = 1; row < column.length; row++)
    if (column[row] !== column[row - 1] && starts.push(row) > most) return undefined;
  return starts;
}

const evenSample = (values: Float64Array) => {
  const length = Math.min(values.length, SURVEYED);
  return Float64Array.from({ length }, (_, at) => values[Math.floor((at * values.length) / length)]);
};

/** From 1, when every row of the second half is later than every row of the first, to −1. Shuffled rows give about 0. */
function trendOf(timeMs: Float64Array): number {
  const half = timeMs.length >> 1;
  const [first, second] = [timeMs.slice(0, half).sort(), timeMs.subarray(half)];
  const lead = (ms: number) => countBelow(first, ms) - (first.length - countBelow(first, ms + 1));
  return second.reduce((sum, ms) => sum + lead(ms), 0) / (first.length * second.length);
}

/** Each key has one block of rows, and most blocks cover time that the block before has covered. */
function isGrouped(timeMs: Float64Array, key: Int32Array, keys: number): boolean {
  const starts = keys > 1 && key.length >= 5 * keys ? blockStarts(key, keys) : undefined;
  if (!starts) return false;
  const spans = starts.map((start, block) => {
    const [fromMs, untilMs] = [timeMs[start], timeMs[(starts[block + 1] ?? key.length) - 1]];
    return [Math.min(fromMs, untilMs), Math.max(fromMs, untilMs)];
  });
  const overlapping = spans.slice(1).filter(([fromMs, untilMs], block) => {
    const [beforeFromMs, beforeUntilMs] = spans[block];
    const sharedMs = Math.min(untilMs, beforeUntilMs) - Math.max(fromMs, beforeFromMs);
    return 2 * sharedMs > Math.min(untilMs - fromMs, beforeUntilMs - beforeFromMs);
  });
  return 2 * overlapping.length >= starts.length;
}

export function directionOf(timeMs: Float64Array, key: Int32Array, keys: number): Direction {
  const count = timeMs.length;
  if (count < 3 || runs(timeMs, 1)) return 'forwards';
  if (runs(timeMs, -1)) return 'backwards';
  if (isGrouped(timeMs, key, keys)) return 'grouped';
  const sample = withoutMissing(evenSample(timeMs));
  const trend = trendOf(sample);
  if (count >= 8 && trend <= -0.8) return 'backwards';
  const isWide = percentile(sample, 0.75) - percentile(sample, 0.25) > BELIEVABLE_MS;
  const leastTrend = isWide && count >= 20 ? 0.45 : count >= 100 ? 0.2 : -1;
  return trend < leastTrend ? 'shuffled' : 'forwards';
}
