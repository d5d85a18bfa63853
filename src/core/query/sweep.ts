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

/** The same request, sent at evenly spaced instants for as long as it would want the same window. */
export const sweepOf = once((trace: QueryTrace) => {
  const lengthMs = stepSizeOf(trace.store.windowed.settings.window)!;
  const count = Math.min(SAMPLES, lengthMs);
  const instantMs = (sample: number) => trace.wanted.endMs + Math.floor((sample * lengthMs) / count);
  const samples = Array.from({ length: count }, (_, sample) => exchangeOf(trace, instantMs(sample)));
  const stretches: Stretch[] = [];
  samples.forEach(({ outcome }, sample) => {
    const [fromMs, toMs] = [instantMs(sample), instantMs(sample + 1)];
    if (stretches.at(-1)?.outcome === outcome) stretches.at(-1)!.toMs = toMs;
    else stretches.push({ fromMs, toMs, outcome });
  });
  const shareOf = (...outcomes: Exchange['outcome'][]) =>
    samples.filter(({ outcome }) => outcomes.includes(outcome)).length / count;
  return { stretches, shareOf };
});
