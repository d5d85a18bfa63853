import { pairs, range, sort } from 'd3-array';
import { once } from '../windows/cache';
import { stepSizeOf } from '../windows/shapes';
import { exchangeOf } from './exchange';
import type { Exchange, QueryTrace } from './trace';

const SAMPLES = 100;

export interface Stretch {
  fromMs: number;
  toMs: number;
  outcome: Exchange['outcome'];
}

/**
 * The same request, sent at any instant for as long as it would want the same window. It is tried at even
 * instants and at its own, and each change of outcome between two of those is found to the millisecond.
 */
export const sweepOf = once((trace: QueryTrace) => {
  const lengthMs = stepSizeOf(trace.store.windowed.settings.window)!;
  const [firstMs, untilMs] = [trace.wanted.endMs, trace.wanted.endMs + lengthMs];
  const count = Math.min(SAMPLES, lengthMs);
  const sampleAt = (fromMs: number) => ({ fromMs, outcome: exchangeOf(trace, fromMs).outcome });
  const samples = range(count).map((sample) => sampleAt(firstMs + Math.floor((sample * lengthMs) / count)));

  type Sample = (typeof samples)[number];
  function changesBetween(low: Sample, high: Sample): Sample[] {
    if (low.outcome === high.outcome) return [];
    if (high.fromMs - low.fromMs === 1) return [high];
    const middle = sampleAt(Math.floor((low.fromMs + high.fromMs) / 2));
    return [...changesBetween(low, middle), ...changesBetween(middle, high)];
  }
  const tried = sort([...samples, sampleAt(trace.request.at), sampleAt(untilMs - 1)], ({ fromMs }) => fromMs);
  const starts = [tried[0], ...pairs(tried, changesBetween).flat()];
  const stretches: Stretch[] = starts.map((start, place) => ({
    ...start,
    toMs: starts[place + 1]?.fromMs ?? untilMs,
  }));
  const shareOf = (...outcomes: Exchange['outcome'][]) =>
    samples.filter(({ outcome }) => outcomes.includes(outcome)).length / count;
  return { stretches, shareOf, lengthMs };
});
