import { latest, once } from '../cache';
import { countBelow } from '../columns';
import { Verdict, laneOf } from '../streaming';
import { asWindows } from './parse';
import { delaysOf } from './run';
import { SIDES } from './scenario';
import type { JoinTrace } from './trace';

/** The join's stream as a windows scenario, with a partition for each side. */
export const streamOf = ({ settings, events }: JoinTrace) => ({ settings: asWindows(settings), events });

const cachedNewest = latest<Float64Array[]>();

/** Each side's watermark after every step, had it no delay. A slider then needs no pass over the events. */
const newestOf = (trace: JoinTrace) =>
  cachedNewest(trace.events, trace.settings.engine, () =>
    SIDES.map((_, side) => laneOf(streamOf(trace), side, [0, 0]).watermarkMs),
  );

/** Each side's watermark at a position, left first. The join's is the lower. */
export function sidesAt(trace: JoinTrace, position: number) {
  const delaysMs = delaysOf(trace);
  const marksMs = newestOf(trace).map((line, side) => (line[position - 1] ?? -Infinity) - delaysMs[side]);
  return marksMs.map((watermarkMs, side) => ({
    side: SIDES[side],
    watermarkMs,
    slowest: watermarkMs <= marksMs[1 - side],
  }));
}

/** Each side's watermark after every step. */
export const sideLinesOf = once((trace: JoinTrace) =>
  delaysOf(trace).map((delayMs, side) => newestOf(trace)[side].map((ms) => ms - delayMs)),
);

/** How many pairs have been emitted at a position. */
export const pairsAt = ({ pairs }: JoinTrace, position: number) => countBelow(pairs.after, position);

/** The pairs that an event is in, at a position. */
export function pairsOf(trace: JoinTrace, step: number, position = trace.steps): number[] {
  const own = trace.side[step] ? trace.pairs.right : trace.pairs.left;
  const found = [];
  for (let pair = pairsAt(trace, step), last = pairsAt(trace, position); pair < last; pair++)
    if (own[pair] === step) found.push(pair);
  return found;
}

/** For each step, the position from which it is in a pair; Infinity if it never is. */
export const pairedFrom = once(({ pairs, steps }: JoinTrace) => {
  const position = new Float64Array(steps).fill(Infinity);
  for (let pair = pairs.length - 1; pair >= 0; pair--)
    position[pairs.left[pair]] = position[pairs.right[pair]] = pairs.after[pair] + 1;
  return position;
});

/** The keys that both sides sent, but to different partitions. */
export function splitKeys({ events, side, verdict, partitionOfKey: [left, right] }: JoinTrace): number[] {
  const sides = new Uint8Array(events.keys.length);
  events.key.forEach((key, step) => verdict[step] && (sides[key] |= 1 << side[step]));
  return [...sides.keys()].filter((key) => sides[key] === 3 && left[key] !== right[key]);
}

export function totalsOf(trace: JoinTrace, position = trace.steps) {
  const totals = {
    events: 0,
    left: 0,
    right: 0,
    late: 0,
    dropped: 0,
    unmatched: 0,
    pairs: pairsAt(trace, position),
  };
  const paired = pairedFrom(trace);
  trace.verdict.subarray(0, position).forEach((verdict, step) => {
    if (verdict === Verdict.none) return;
    totals.events++;
    totals[SIDES[trace.side[step]]]++;
    if (verdict === Verdict.late) totals.late++;
    if (verdict === Verdict.dropped) totals.dropped++;
    else if (paired[step] > position) totals.unmatched++;
  });
  return totals;
}
