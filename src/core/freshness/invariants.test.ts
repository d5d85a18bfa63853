import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { graphs, stall } from '../../../e2e/support/freshness-graphs';
import { withValue } from '../json';
import { traceOf } from '../kind';
import kind from './kind';

const run = (nodes, count = 1) =>
  traceOf(kind, { version: 1, kind: 'freshness', nodes, arrivals: { from: '1ms', every: '1ms', count } });
const hopsOf = (nodes, arrivalMs) => run(nodes).journeys.of(arrivalMs);
const without = (nodes, ...fields) =>
  nodes.map((node) => fields.reduce((rest, field) => withValue(rest, [field], undefined), node));
const always = (check, extra: fc.Arbitrary<unknown> = fc.constant(0)) =>
  fc.assert(
    fc.property(graphs, fc.nat(100), extra, (...drawn) => void check(...drawn)),
    { numRuns: 300 },
  );

describe('in any graph', () => {
  it('the parts are not negative and add up to more than the true wait', () =>
    always((nodes, atMs) => {
      for (const { upstreamMs, skewMs, localMs, endToEndMs, showMs } of hopsOf(nodes, atMs)) {
        expect(Math.min(upstreamMs, skewMs, localMs, showMs - atMs)).toBeGreaterThanOrEqual(0);
        expect(upstreamMs + skewMs + localMs).toBe(endToEndMs);
        expect(endToEndMs).toBeGreaterThan(showMs - atMs);
      }
    }));

  it('a later arrival never shows earlier', () =>
    always((nodes, atMs, laterMs) => {
      const later = hopsOf(nodes, atMs + laterMs);
      hopsOf(nodes, atMs).forEach((hop, place) =>
        expect(later[place].showMs).toBeGreaterThanOrEqual(hop.showMs),
      );
    }, fc.nat(30)));

  it('a node with fewer than two inputs has no skew', () =>
    always((nodes, atMs) => {
      for (const hop of hopsOf(nodes, atMs).filter((_, place) => !(nodes[place].inputs?.length > 1)))
        expect(hop.skewMs).toBe(0);
    }));

  it('skew is at most the cap, which is the skew of the graph with nothing holding it up', () =>
    always((nodes, atMs) => {
      const healthy = hopsOf(without(nodes, 'delay', 'stalls', 'historyFrom'), atMs);
      hopsOf(nodes, atMs).forEach(({ skewMs, capMs }, place) => {
        expect(skewMs).toBeLessThanOrEqual(capMs);
        expect(healthy[place].skewMs).toBe(capMs);
      });
    }));

  it('an unstalled view, index or join adds just its delay, whatever its inputs do', () =>
    always((nodes, atMs) => {
      const trace = run(without(nodes, 'historyFrom'));
      trace.journeys.of(atMs).forEach(({ localMs }, place) => {
        const { grid, stalls, delayMs } = trace.nodes[place];
        if (!grid && stalls.length === 0) expect(localMs).toBe(delayMs);
      });
    }));

  it('more delay or another stall lowers no lag', () =>
    always(
      (nodes, atMs, [pick, extraMs, added]) => {
        const place = pick % nodes.length;
        const { delay = '0ms', stalls = [] } = nodes[place];
        const before = hopsOf(nodes, atMs);
        for (const change of [{ delay: `${parseInt(delay) + extraMs}ms` }, { stalls: [...stalls, added] }]) {
          hopsOf(nodes.with(place, { ...nodes[place], ...change }), atMs).forEach((hop, index) =>
            expect(hop.endToEndMs).toBeGreaterThanOrEqual(before[index].endToEndMs),
          );
        }
      },
      fc.tuple(fc.nat(), fc.nat(20), stall),
    ));

  it('missing history leaves the lag alone and never raises skew or local', () =>
    always((nodes, atMs) => {
      const known = hopsOf(without(nodes, 'historyFrom'), atMs);
      hopsOf(nodes, atMs).forEach(({ endToEndMs, skewMs, localMs }, place) => {
        expect(endToEndMs).toBe(known[place].endToEndMs);
        expect(skewMs).toBeLessThanOrEqual(known[place].skewMs);
        expect(localMs).toBeLessThanOrEqual(known[place].localMs);
      });
    }));
});

it('a join of periods p and q lags at most p + q − gcd(p, q), and does so', () => {
  const gcd = (p, q) => (q === 0 ? p : gcd(q, p % q));
  const period = fc.integer({ min: 1, max: 30 });
  fc.assert(
    fc.property(period, period, (p, q) => {
      const sources = [p, q].map((every, place) => ({
        id: `n${place}`,
        type: 'source',
        every: `${every}ms`,
      }));
      const trace = run([...sources, { id: 'j', type: 'join', inputs: ['n0', 'n1'] }], p * q);
      expect(kind.facts(trace).worstMs).toBe(p + q - gcd(p, q));
    }),
  );
});
