import { max, range, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { overloadScenarios } from '../../../e2e/support/overload-scenarios';
import { traceOf } from '../kind';
import { defences, withOnly } from './defences';
import kind from './kind';
import { momentAt } from './moment';
import { retryStorm } from './recipes';
import { meanGoodput } from './series';
import { recoveryText } from './tables';

it('the totals, the charts and the picture of the queue tell of the same run', () => {
  fc.assert(
    fc.property(overloadScenarios, (json) => {
      const trace = traceOf(kind, json);
      const { totals, series, scenario } = trace;
      const widthsMs = series.endsMs.map((endMs, bucket) => endMs - (series.endsMs[bucket - 1] ?? 0));
      const area = (values) => sum(values, (value, bucket) => value * widthsMs[bucket]);
      const [end, drained] = [scenario.duration - 1e-9, Infinity].map((atMs) => momentAt(trace, atMs, 0));
      expect(area(series.sent) / 1000).toBeCloseTo(end.sent);
      expect(area(series.goodput) / 1000).toBeCloseTo(end.left.answered);
      expect(area(series.shed) / 1000).toBeCloseTo(end.left.shed);
      expect((meanGoodput(series, 0) * scenario.duration) / 1000).toBeCloseTo(end.left.answered);
      expect(totals).toMatchObject({
        requests: drained.sent,
        succeeded: drained.left.answered,
        shed: drained.left.shed,
      });
      if (end.waiting.length + end.serving.length === 0 && end.sent === drained.sent)
        expect(area(series.wasted) * scenario.server.workers).toBeCloseTo(totals.wastedMs);

      // A queue is at its longest as a request joins it, or as a bucket begins.
      const longest = series.endsMs.map(() => 0);
      const starts = range(longest.length).map((bucket) => bucket * series.bucketMs);
      for (const atMs of new Set([...starts, ...trace.requests.sentMs.subarray(0, trace.requestCount)])) {
        const bucket = starts.findLastIndex((startMs) => startMs <= atMs);
        longest[bucket] = Math.max(longest[bucket], momentAt(trace, atMs, 0).waiting.length);
      }
      expect(series.queue).toEqual(longest);
      expect(totals.peakQueue).toBe(max(longest));
    }),
    { numRuns: 100 },
  );
});

describe('recovery', () => {
  const under = (id) =>
    withOnly(
      retryStorm,
      defences.find((each) => each.id === id),
    );
  const gates = {
    ...retryStorm,
    duration: '60s',
    measureFrom: '0s',
    load: { arrivals: 'poisson', perSecond: 8 },
    server: { work: '100ms' },
    stalls: [{ from: '10s', for: '5s' }],
    client: { timeout: '1s' },
  };

  it.each(['codel', 'bounded', 'lifo', 'breaker', 'abort', 'drop', 'budget', 'no-retries'])(
    'under %s is when the plotted goodput is back',
    (id) => {
      for (const seed of range(1, 11)) {
        const { totals, series } = traceOf(kind, { ...under(id), seed });
        const backS = Math.ceil(25 + totals.recoveryMs / 1000);
        const level = (fromS, toS) => sum(series.goodput.slice(fromS, toS)) / (toS - fromS) / 80;
        expect(totals.recovered).toBe(true);
        expect(level(backS + 1, backS + 6)).toBeGreaterThan(0.8);
        expect(level(backS + 1, 120)).toBeGreaterThan(0.95);
        if (backS > 28) expect(level(25, backS - 1)).toBeLessThan(0.9);
      }
    },
  );

  it('is not put off by the stray requests that CoDel goes on rejecting', () => {
    for (const seed of [3, 4, 5, 6, 8, 9]) {
      const { totals } = traceOf(kind, { ...under('codel'), seed });
      expect(totals.lastFailureMs).toBeGreaterThan(45_000);
      expect(totals.recoveryMs).toBeLessThan(1000);
    }
  });

  it('is not put off by the failures of a busy day: with no retries it comes before the queue first empties', () => {
    for (const seed of range(1, 26)) {
      const trace = traceOf(kind, { ...gates, seed });
      const emptyMs = range(15_000, 70_000, 50).find((atMs) => momentAt(trace, atMs, 0).waiting.length === 0);
      const backMs = 15_000 + trace.totals.recoveryMs;
      expect(trace.totals.recovered).toBe(true);
      expect(backMs).toBeLessThan(emptyMs);
      expect(momentAt(trace, backMs - 1, 0).waiting.length).toBeGreaterThanOrEqual(8);
    }
  });

  it('is "never" only for a run that is getting worse', () => {
    const text = (changes) =>
      recoveryText(traceOf(kind, { ...gates, load: { arrivals: 'even', perSecond: 8 }, ...changes })).replace(
        '\u00a0',
        ' ',
      );
    expect(text({})).toBe('15.5 s');
    expect(text({ duration: '25s' })).toBe('not in 10 s');
    expect(text({ duration: '12s' })).toBe('still stalled');
    expect(text({ client: { timeout: '1s', attempts: 3 } })).toBe('never');
    expect(text({ load: { arrivals: 'even', perSecond: 12 } })).toBe('never');
    expect(
      text({ load: { arrivals: 'even', perSecond: 30 }, server: { work: '100ms', queueLimit: 5 } }),
    ).toBe('0 s');
  });
});
