import { pairs, range, sort } from 'd3-array';
import { once } from '../cache';
import { stepSizeOf } from '../streaming';
import { exchangeOf } from './exchange';
import { reachedMs } from './store';
import type { Exchange, QueryTrace } from './trace';

const SAMPLES = 100;
/** The windows before the wanted one whose firing is looked at. */
const FIRINGS = 20;

export interface Stretch {
  fromMs: number;
  toMs: number;
  outcome: Exchange['outcome'];
}

/**
 * The same request, sent at any instant for as long as it would want the same window. It is tried at even
 * instants, at its own and as windows fire, and each change of outcome between two of those is found to the millisecond.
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
  // Under a tight floor, a request is answered only just after a window fires.
  const { store, request } = trace;
  const firingsMs = range(-FIRINGS, 1).map(
    (back) => reachedMs(store, firstMs + back * lengthMs) - request.network,
  );
  const telling = [request.at, untilMs - 1, ...firingsMs.filter((ms) => ms > firstMs && ms < untilMs)];
  const tried = sort([...samples, ...telling.map(sampleAt)], ({ fromMs }) => fromMs);
  const starts = [tried[0], ...pairs(tried, changesBetween).flat()];
  const stretches: Stretch[] = starts.map((start, place) => ({
    ...start,
    toMs: starts[place + 1]?.fromMs ?? untilMs,
  }));
  const shareOf = (...outcomes: Exchange['outcome'][]) =>
    samples.filter(({ outcome }) => outcomes.includes(outcome)).length / count;
  return { stretches, shareOf, lengthMs };
});
