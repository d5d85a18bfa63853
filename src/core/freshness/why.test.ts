import { mean, range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { graphs } from '../../../e2e/support/freshness-graphs';
import { expectFixesToWork, expectTrueEquation } from '../../../e2e/support/oracles';
import { traceOf } from '../kind';
import kind from './kind';
import report from './report';
import { slowHop } from './slow-hop';
import { meanLag } from './trace';
import { why } from './why';

const jsonOf = (nodes, arrivals) => ({ version: 1, kind: 'freshness', nodes, arrivals });
const run = (nodes, arrivals) => traceOf(kind, jsonOf(nodes, arrivals));
const hopsOf = (nodes, atMs) => run(nodes, [`${atMs}ms`]).journeys.of(atMs);
const changed = (nodes, places, change) =>
  nodes.map((node, place) => (places.includes(place) ? { ...node, ...change } : node));
const sixty = { from: '1ms', every: '1ms', count: 60 };

it('each cause that a card names changes the lag when it is taken out, and the sum is true', () => {
  const met = new Set();
  fc.assert(
    fc.property(graphs, fc.nat(100), fc.nat(), (nodes, atMs, pick) => {
      const place = pick % nodes.length;
      const told = why(run(nodes, [`${atMs}ms`]), place, atMs);
      const { laggards, stampers, tick, own, forgetful } = told.cause;
      const hop = hopsOf(nodes, atMs)[place];
      const after = (change, places = [place]) => hopsOf(changed(nodes, places, change), atMs)[place];
      const tried = (name, applies) => applies && met.add(name);
      expectTrueEquation(told);

      if (tried('stall', own === 'stall'))
        expect(after({ stalls: undefined }).showMs).toBeLessThan(hop.showMs);
      // With no delay the data could run into a stall that it now misses.
      if (tried('delay', own === 'delay')) {
        expect(after({ stalls: undefined }).showMs).toBe(hop.showMs);
        expect(after({ stalls: undefined, delay: undefined }).showMs).toBeLessThan(hop.showMs);
      }
      if (tried('tick', tick && nodes[place].every !== '1ms')) {
        const { stampMs, startMs } = after({ every: '1ms' });
        expect(stampMs - startMs).toBeLessThan(hop.stampMs - hop.startMs);
      }
      if (tried('history', forgetful.length > 0))
        expect([hop.historyKnown, after({ historyFrom: undefined }, forgetful).historyKnown]).toEqual([
          false,
          true,
        ]);

      const others = (named) =>
        nodes[place].inputs?.filter((id) => !named.includes(Number(id.slice(1)))) ?? [];
      const reading = (inputs) => after({ type: 'refresh', every: '1ms', inputs });
      if (tried('laggards', others(laggards).length > 0))
        expect(reading(others(laggards)).readyMs).toBeLessThan(hop.readyMs);
      if (tried('stampers', stampers.length > 0))
        expect(reading(others(stampers)).needMs).toBeLessThan(hop.needMs);
    }),
    { numRuns: 600 },
  );
  expect(met.size).toBe(6);
});

it('every fix of the reviewer works, and slows no tick', () => {
  let tried = 0;
  fc.assert(
    fc.property(graphs, (nodes) => {
      tried += expectFixesToWork(kind, report, jsonOf(nodes, sixty)).length;
      for (const { path, value } of report.review(run(nodes, sixty)).flatMap(({ edit }) => edit))
        if (path[2] === 'every') expect(parseInt(value)).toBeLessThan(parseInt(nodes[path[1]].every));
    }),
  );
  expect(tried).toBeGreaterThan(30);
});

it('a mean is that of the arrivals, each run by itself', () =>
  fc.assert(
    fc.property(graphs, (nodes) => {
      const alone = range(1, 13).map((atMs) => hopsOf(nodes, atMs));
      run(nodes, { ...sixty, count: 12 }).lags.forEach((lag, place) => {
        for (const [part, ms] of Object.entries(meanLag(lag)))
          expect(Math.abs(ms - mean(alone, (hops) => hops[place][part]))).toBeLessThanOrEqual(
            part === 'upstreamMs' ? 1.5 : 0.5,
          );
      });
    }),
    { numRuns: 40 },
  ));

describe('the slow hop', () => {
  const source = (id, every) => ({ id, type: 'source', every });
  const view = (id, input, delay, more = {}) => ({ id, type: 'view', inputs: [input], delay, ...more });

  it('is one that the stalest result waits for: it set the stamp, or a longer delay there makes the result as much staler', () => {
    fc.assert(
      fc.property(graphs, fc.nat(100), (drawn, atMs) => {
        // A stall further on would swallow a small change.
        const nodes = changed(drawn, range(drawn.length), { stalls: undefined, historyFrom: undefined });
        const trace = run(nodes, [`${atMs}ms`]);
        const hops = trace.journeys.of(atMs);
        const { place, end, addedMs } = slowHop(trace, hops);
        const results = nodes.filter(({ id }) => !nodes.some(({ inputs }) => inputs?.includes(id)));
        for (const result of results)
          expect(hops[nodes.indexOf(result)].endToEndMs).toBeLessThanOrEqual(hops[end].endToEndMs);
        expect(addedMs).toBe(hops[place].skewMs + hops[place].localMs);

        const { delayMs, grid } = trace.nodes[place];
        const slower = hopsOf(changed(nodes, [place], { delay: `${delayMs + 1}ms` }), atMs)[end];
        // One that only sets the stamp is waited for by way of the others, which must pass that stamp.
        const stamps =
          grid &&
          hops.some(
            (hop, other) =>
              nodes[other].inputs?.includes(nodes[place].id) && hop.needMs === hops[place].stampMs,
          );
        if (!stamps) expect(slower.showMs).toBe(hops[end].showMs + 1);
      }),
      { numRuns: 300 },
    );
  });

  it('is not the longest step of a branch that nobody waits for', () => {
    const nodes = [
      source('s', '1s'),
      view('long', 's', '7s'),
      view('first', 's', '4s'),
      view('second', 'first', '5s'),
      { id: 'j', type: 'join', inputs: ['long', 'second'] },
    ];
    const trace = run(nodes, sixty);
    expect(kind.facts(trace).slowHop).toBe('second');
  });

  it('is the stalled node, though the last node listed never meets the stall', () => {
    const stalled = view('sellable', 'orders', '0s', { stalls: [{ from: '6s', to: '30s' }] });
    const nodes = [
      source('orders', '2s'),
      stalled,
      view('dashboard', 'sellable', '0s'),
      view('index', 'orders', '0s'),
    ];
    const trace = run(nodes, { from: '500ms', every: '500ms', count: 24 });
    expect(kind.facts(trace).slowHop).toBe('sellable');
    expect(report.tables(trace)[1].note).toMatch(
      /at 4.5\ss the slow hop is sellable, which adds 24\ss on the way to dashboard/,
    );
  });
});
