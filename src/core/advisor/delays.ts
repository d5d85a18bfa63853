import type { Imported } from '../import/events/collector';
import { countBelow } from '../columns';
import { behindOf, delaysOf, gapsOf, type Scenario } from '../streaming';
import { covering, rising } from './lengths';

/** A distribution of lengths of time. */
export interface Spread {
  count: number;
  /** How many are above 0. */
  above: number;
  p50Ms: number;
  p90Ms: number;
  p99Ms: number;
  p999Ms: number;
  maxMs: number;
}

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
const BIN_ENDS_MS = [
  10,
  100,
  500,
  ...[1, 2, 5, 10, 30].map((n) => n * SECOND),
  ...[1, 2, 5, 15].map((n) => n * MINUTE),
  ...[1, 6, 24].map((n) => n * HOUR),
];
const LISTED_KEYS = 20;
const LISTED_STRAGGLERS = 10;

function spreadOf(valuesMs: Float64Array): Spread {
  const risingMs = rising(valuesMs);
  const at = (share: number) => covering(risingMs, share);
  return {
    count: risingMs.length,
    above: risingMs.length - countBelow(risingMs, 1),
    p50Ms: at(0.5),
    p90Ms: at(0.9),
    p99Ms: at(0.99),
    p999Ms: at(0.999),
    maxMs: at(1),
  };
}

/** How many out-of-order events there are up to each round delay. The last bin may have no end. */
function histogramOf(delaysMs: Float64Array) {
  const counts = new Array<number>(BIN_ENDS_MS.length + 1).fill(0);
  for (let step = 0; step < delaysMs.length; step++)
    if (delaysMs[step] > 0) counts[countBelow(BIN_ENDS_MS, delaysMs[step])]++;
  const bins = counts.map((count, bin) => ({
    aboveMs: BIN_ENDS_MS[bin - 1] ?? 0,
    upToMs: BIN_ENDS_MS[bin] ?? null,
    count,
  }));
  const [first, last] = [counts.findIndex(Boolean), counts.findLastIndex(Boolean)];
  return first < 0 ? [] : bins.slice(Math.max(0, first - 1), last + 2);
}

/** The spreads of the groups with the longest delays, or of all if there are no more than `most`. */
function byGroup(delaysMs: Float64Array, group: Int32Array, names: readonly string[], most: number) {
  const [counts, worstMs] = [new Int32Array(names.length), new Float64Array(names.length)];
  for (let step = 0; step < group.length; step++) {
    counts[group[step]]++;
    if (delaysMs[step] > worstMs[group[step]]) worstMs[group[step]] = delaysMs[step];
  }
  let shown = names.map((_, index) => index).filter((index) => counts[index]);
  if (shown.length > most) {
    const leastMs = worstMs.toSorted()[names.length - most];
    shown = shown.filter((index) => worstMs[index] >= leastMs);
    shown = shown.sort((a, b) => worstMs[b] - worstMs[a]).slice(0, most);
  }
  const members = new Array<Float64Array | undefined>(names.length);
  for (const index of shown) members[index] = new Float64Array(counts[index]);
  for (let step = 0; step < group.length; step++) {
    const own = members[group[step]];
    if (own) own[--counts[group[step]]] = delaysMs[step];
  }
  return shown.map((index) => ({ name: names[index], ...spreadOf(members[index]!) }));
}

function stragglersOf({ events, lines }: Imported, delaysMs: Float64Array) {
  const worst: number[] = [];
  for (let step = 0, leastMs = 0; step < delaysMs.length; step++) {
    if (delaysMs[step] <= leastMs) continue;
    worst.push(step);
    worst.sort((a, b) => delaysMs[b] - delaysMs[a]).splice(LISTED_STRAGGLERS);
    if (worst.length === LISTED_STRAGGLERS) leastMs = delaysMs[worst.at(-1)!];
  }
  return worst.map((step) => ({
    line: lines[step],
    label: events.labels?.[step],
    key: events.keys[events.key[step]],
    timeMs: events.timeMs[step],
    behindMs: delaysMs[step],
  }));
}

/** All that does not depend on the windows. An event's delay is how far it is behind the newest before it. */
export function delaysIn(data: Imported, scenario: Scenario) {
  const { timeMs, arrivalMs, partition, key, keys } = data.events;
  const delaysMs = behindOf(data.events);
  const hasKeys = data.reading.roles.key !== undefined;
  return {
    overall: spreadOf(delaysMs),
    histogram: histogramOf(delaysMs),
    /** Behind the newest of the same partition. */
    byPartition: partition ? byGroup(delaysOf(scenario), partition, data.partitions, Infinity) : [],
    byKey: hasKeys ? byGroup(delaysMs, key, keys, LISTED_KEYS) : [],
    /** From the event time to the arrival. */
    transit: arrivalMs && spreadOf(arrivalMs.map((ms, step) => ms - timeMs[step])),
    /** Between each key's neighbouring events. */
    gaps: hasKeys ? spreadOf(gapsOf(data.events)) : undefined,
    stragglers: stragglersOf(data, delaysMs),
  };
}
