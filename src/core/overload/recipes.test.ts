import { describe, expect, it } from 'vitest';
import { defences, withOnly } from './defences';
import { experiment, retryStorm } from './recipes';
import { parse } from './scenario';
import { overSeeds } from './seeds';

// The expected figures come from a separate simulation of the same recipes, with other random numbers.

describe('the shedding experiment, as mean availability and its 5th and 95th percentiles', () => {
  it.each([
    [0, 'serve', 100, 100, 100],
    [0, 'drop', 100, 100, 100],
    [0, 'abort', 100, 100, 100],
    [0.01, 'serve', 50, 17, 80],
    [0.01, 'drop', 84, 75, 93],
    [0.01, 'abort', 95, 92, 98],
    [0.05, 'serve', 4, 1, 9],
    [0.05, 'drop', 46, 36, 56],
    [0.05, 'abort', 80, 74, 85],
    [0.1, 'serve', 2, 1, 5],
    [0.1, 'drop', 29, 21, 37],
    [0.1, 'abort', 68, 60, 75],
    [0.15, 'serve', 2, 0, 4],
    [0.15, 'drop', 21, 16, 27],
    [0.15, 'abort', 59, 52, 65],
  ] as const)('slow share %d, %s: %d (%d to %d)', (slowShare, expired, mean, p5, p95) => {
    const ours = overSeeds(parse(experiment(slowShare, expired)), 200);
    // A quarter of the range for chance, and half a point for rounding.
    const slack = (p95 - p5) / 4 + 0.5;
    for (const [share, expected] of [
      [ours.mean, mean],
      [ours.p5, p5],
      [ours.p95, p95],
    ])
      expect(Math.abs(share * 100 - expected)).toBeLessThanOrEqual(slack);
  });
});

describe('the retry storm over 20 seeds', () => {
  const under = (id) =>
    overSeeds(
      parse(
        withOnly(
          retryStorm,
          defences.find((each) => each.id === id),
        ),
      ),
      20,
    );

  it('needs its trigger, and then never ends', () => {
    expect(overSeeds(parse({ ...retryStorm, stalls: [] }), 20).worst).toBe(1);
    expect(overSeeds(parse(retryStorm), 20)).toMatchObject({ best: 0, recovered: 0 });
  });

  it.each(['backoff', 'hedge'])('is not ended by %s', (id) => {
    expect(under(id)).toMatchObject({ best: 0, recovered: 0 });
  });

  it.each([
    ['no-retries', 1, 13, 17],
    ['budget', 0.97, 25, 35],
    ['drop', 0.75, 30, 55],
    ['abort', 1, 7, 11],
    ['bounded', 1, 0, 1.5],
    ['lifo', 1, 0, 1.5],
    ['breaker', 1, 0, 1.5],
    ['codel', 0.997, 0, 1.5],
  ])('is ended by %s: availability %d or more, after %d to %d s', (id, availability, soonest, latest) => {
    const { mean, recoveryMs } = under(id);
    expect(mean).toBeGreaterThanOrEqual(availability);
    expect(recoveryMs).toBeGreaterThanOrEqual(soonest * 1000);
    expect(recoveryMs).toBeLessThanOrEqual(latest * 1000);
  });

  it('is ended by CoDel, but for stray failures', () => {
    expect(under('codel').mean).toBeGreaterThan(0.997);
    expect(under('codel').mean).toBeLessThan(1);
  });
});
