import { rankOf } from '../columns';

const MOST_TALLIED_MS = 1 << 18;

/**
 * Lengths of time in rising order, with NaN left out and none below 0. They are whole milliseconds and mostly
 * short, so short ones are counted and only the rest sorted.
 */
export function rising(lengthsMs: Float64Array): Float64Array {
  const tally = new Int32Array(Math.min(lengthsMs.length + 1, MOST_TALLIED_MS));
  const sortedMs = new Float64Array(lengthsMs.length);
  let first = sortedMs.length;
  for (let index = 0; index < lengthsMs.length; index++) {
    const ms = lengthsMs[index];
    if (ms < tally.length) tally[ms > 0 ? ms : 0]++;
    else if (!Number.isNaN(ms)) sortedMs[--first] = ms;
  }
  sortedMs.subarray(first).sort();
  for (let ms = tally.length - 1; ms >= 0; ms--) {
    if (tally[ms]) sortedMs.fill(ms, first - tally[ms], first);
    first -= tally[ms];
  }
  return sortedMs.subarray(first);
}

/** The least of some rising lengths that this share of them do not exceed; 0 if there are none. */
export const covering = (risingMs: Float64Array, share: number) =>
  risingMs[rankOf(share, risingMs.length)] ?? 0;
