import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import budget from '../budget/kind';
import { resultOf } from '../budget/result';
import { traceOf } from '../kind';
import { chainOf } from './chain';
import { readData } from './read';

const run = (scenario) => resultOf(traceOf(budget, scenario));

describe.each(['otlp.json', 'jaeger.json'])('the checkout trace in %s', (name) => {
  const open = () => readData([readFileSync(new URL(`./fixtures/${name}`, import.meta.url))]);

  it('has its own hops and timings, although one clock is 5 s ahead', async () => {
    const { scenario, notes } = await open();
    const atOnce = [
      { name: 'orders check stock', work: '300ms' },
      { name: 'orders price items', queue: '20ms', work: '200ms' },
    ];
    const calls = [
      { name: 'orders SELECT cart', work: '150ms' },
      { name: 'in parallel', parallel: true, calls: atOnce },
      { name: 'orders charge card', work: '320ms' },
    ];
    expect(scenario.calls).toEqual([
      {
        name: 'gateway POST /checkout',
        work: '100ms',
        calls: [{ name: 'orders POST /orders', network: '10ms', work: '110ms', calls }],
      },
    ]);
    expect(notes).toEqual([expect.stringMatching(/^1 span ran outside/)]);
  });

  it('takes its recorded second, and misses a deadline of 800 ms', async () => {
    const { scenario } = await open();
    expect(run(scenario)).toMatchObject({ outcome: 'ok', elapsedMs: 1000 });
    expect(run({ ...scenario, budget: '800ms' }).outcome).not.toBe('ok');
  });
});

it('makes a valid chain of any tree of spans, as long as its root', () => {
  const shape = fc.tuple(fc.nat(), fc.nat(900_000), fc.nat(400_000), fc.boolean());
  fc.assert(
    fc.property(fc.array(shape, { maxLength: 700, size: 'max' }), (shapes) => {
      const root = { trace: 't', id: '0', parent: '', service: 's', operation: 'o', startUs: 0, endUs: 1e6 };
      const spans = shapes.map(([parent, startUs, us, isClient], at) => ({
        ...root,
        id: `${at + 1}`,
        parent: `${parent % (at + 1)}`,
        startUs,
        endUs: startUs + us,
        isClient,
      }));
      expect(run(chainOf([root, ...spans]).scenario)).toMatchObject({ outcome: 'ok', elapsedMs: 1000 });
    }),
    { numRuns: 25 },
  );
});
