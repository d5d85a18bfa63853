import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { traceOf } from '../kind';
import kind from './kind';
import report from './report';
import { why } from './why';

const cases = readFileSync(new URL('fixtures/cases.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const run = (nodes, arrivals: unknown = ['50s']) =>
  traceOf(kind, { version: 1, kind: 'freshness', nodes, arrivals });
const source = (id, every, more = {}) => ({ id, type: 'source', every, ...more });
const reader =
  (type) =>
  (id, inputs, more = {}) => ({ id, type, inputs, ...more });
const [view, join, refresh] = ['view', 'join', 'refresh'].map(reader);
const sevenByEleven = (b = {}) => [source('a', '7s'), source('b', '11s', b), join('j', ['a', 'b'])];
const plain = (text) => text.replaceAll('\u00a0', ' ');
const tally = (column) =>
  column.reduce((counts, ms) => ({ ...counts, [ms / 1000]: (counts[ms / 1000] ?? 0) + 1 }), {});

it.each(cases)('$name', ({ scenario, expect: expected }) => {
  expect(report.result(traceOf(kind, scenario))).toEqual(expected);
});

describe('a join of a 7 s and an 11 s source', () => {
  it.each(['1ms', '1s'])('has the same spread for arrivals each second from %s', (from) => {
    const { endToEndMs, skewMs } = run(sevenByEleven(), { from, every: '1s', count: 77 }).lags[2];
    expect(tally(endToEndMs)).toEqual({ 7: 7, 11: 4, 12: 6, 13: 8, 14: 31, 15: 5, 16: 7, 17: 9 });
    expect(tally(skewMs)).toEqual({ 0: 11, 1: 5, 2: 6, 3: 7, 4: 8, 5: 10, 6: 12, 7: 3, 8: 4, 9: 5, 10: 6 });
  });

  it('explains the worst case by the input that it waits for', () => {
    expect(plain(why(run(sevenByEleven()), 2, 50_000).sentence)).toBe(
      'Every input has the data by 56 s, but a stamped it 56 s, and b only passes 56 s at 66 s. It shows the data at once.',
    );
  });

  it('says how much of a stalled input is not skew', () => {
    const trace = run(sevenByEleven({ stalls: [{ from: '60s', to: '120s' }] }));
    expect(plain(why(trace, 2, 50_000).sentence)).toContain(
      'The grids explain 10 s of that wait; the other 54 s is upstream.',
    );
  });

  it('names as the slow hop an input that stalls after showing the data', () => {
    const stalled = source('a', '7s', { stalls: [{ from: '40s', to: '70s' }] });
    const facts = kind.facts(run(sevenByEleven().with(0, stalled), ['34s']));
    expect(facts).toMatchObject({
      slowHop: 'a',
      nodes: { a: { localMs: 7_000 }, b: { localMs: 11_000 }, j: { showMs: 70_000 } },
    });
  });

  it('gives lessons the worst arrival and its parts', () => {
    expect(kind.facts(run(sevenByEleven(), ['1s', '50s']))).toMatchObject({
      worstMs: 17_000,
      worstAtMs: 50_000,
      slowHop: 'b',
      nodes: { j: { upstreamMs: 7_000, skewMs: 10_000, localMs: 0, bestMs: 14_000, showMs: 66_000 } },
    });
  });

  it('is faulted by the reviewer, unlike one of 5 s and 10 s', () => {
    expect(report.review(run(sevenByEleven())).map(({ fault }) => fault)).toEqual(['mismatched-grids']);
    const aligned = [source('a', '5s'), source('b', '10s'), join('j', ['a', 'b'])];
    expect(report.review(run(aligned, { from: '1s', every: '1s', count: 20 }))).toEqual([]);
  });
});

describe('a frontier', () => {
  it('passes a tick at the tick itself, and a join follows its slower input', () => {
    const { frontiers } = run(sevenByEleven()).journeys;
    expect([55_999, 56_000].map((wallMs) => frontiers.passedAt(0, wallMs))).toEqual([49_000, 56_000]);
    expect([65_999, 66_000].map((wallMs) => frontiers.passedAt(2, wallMs))).toEqual([55_000, 63_000]);
  });

  it('jumps to just before the next refresh', () => {
    const { frontiers } = run([source('a', '1s'), refresh('r', ['a'], { every: '1m' })]).journeys;
    expect(frontiers.passedAt(1, 60_000)).toBe(119_999);
  });

  it('is held through stalls that touch, in whatever order they are listed', () => {
    const stalls = [
      { from: '60s', to: '70s' },
      { from: '50s', to: '60s' },
    ];
    const { frontiers } = run([source('a', '1s', { stalls })]).journeys;
    expect([49_000, 50_000, 70_000, 71_000].map((stampMs) => frontiers.pass(0, stampMs))).toEqual([
      49_000, 70_000, 70_000, 71_000,
    ]);
  });
});

describe('large graphs', () => {
  const diamonds = (count, side) => [
    source('j0', '1s'),
    ...Array.from({ length: count }, (_, n) => [
      side(`l${n}`, [`j${n}`], n, 0),
      side(`r${n}`, [`j${n}`], n, 1),
      join(`j${n + 1}`, [`l${n}`, `r${n}`]),
    ]).flat(),
  ];

  it('runs 66 diamonds in a row, which have 2⁶⁶ paths', () => {
    const nodes = diamonds(66, (id, inputs, _, right) => view(id, inputs, { delay: right ? '10ms' : '1ms' }));
    expect(kind.facts(run(nodes)).worstMs).toBe(1_000 + 66 * 10);
  });

  it('runs as many diamonds of refreshes with unlike periods', () => {
    const nodes = diamonds(66, (id, inputs, n, right) =>
      refresh(id, inputs, { every: `${1009 + 14 * n + 6 * right}ms` }),
    );
    expect(kind.facts(run(nodes)).nodes.j1.stampMs).toBe(50 * 1015);
  });

  it('refuses refreshes so nested that their timestamps multiply', () => {
    const tenBefore = (n) => Array.from({ length: Math.min(10, n + 1) }, (_, back) => `n${n - back}`);
    const nested = Array.from({ length: 199 }, (_, n) =>
      refresh(`n${n + 1}`, tenBefore(n), { every: `${Math.ceil(1.12 ** n)}ms` }),
    );
    expect(() => run([source('n0', '1ms'), ...nested])).toThrow('depends on over 3,000 timestamps');
  });

  it('runs a chain of 200', () => {
    const chain = Array.from({ length: 199 }, (_, n) => view(`n${n + 1}`, [`n${n}`], { delay: '1s' }));
    expect(kind.facts(run([source('n0', '1s'), ...chain])).worstMs).toBe(200_000);
  });
});

describe('a graph that cannot run', () => {
  const a = source('a', '1s');
  const many = (count) => Array.from({ length: count }, (_, n) => source(`s${n}`, '1s'));

  it.each([
    [
      [a, join('j', ['a', 'v']), view('v', ['j'])],
      'nodes[1].inputs[1]: That makes a cycle: j reads v, which reads j.',
    ],
    [[view('v', ['v'])], 'nodes[0].inputs[0]: That makes a cycle: v reads v.'],
    [[a, view('v', ['b'])], 'nodes[1].inputs[0]: "b" is not a node. Add it above, or write "a".'],
    [[view('v', ['a']), a], '"a" is listed after "v", which reads it. Move it above.'],
    [[a, a], 'nodes[1].id: "a" is taken.'],
    [[a, join('j', ['a', 'a'])], '"a" is listed twice.'],
    [[a, join('j', ['a'])], 'A join reads two or more inputs, and "j" has 1.'],
    [[source('a', '0s')], 'nodes[0].every: must be more than 0.'],
    [[source('a', '400d')], 'nodes[0].every: must be at most 366d.'],
    [[source('a', '1s', { delay: '-1s' })], 'nodes[0].delay: cannot be negative.'],
    [[source('a', '1s', { stalls: [{ from: '2s', to: '1s' }] })], 'nodes[0].stalls[0].to: is before "from".'],
    [many(201), 'nodes: has 201 items. Keep it to 200 items.'],
  ])('is refused with the place and the fix (%#)', (nodes, message) => {
    expect(() => run(nodes)).toThrow(message);
  });

  it('is refused for its arrivals', () => {
    expect(() => run([a], ['1s', 'soon'])).toThrow('arrivals[1]: "soon" is not a time.');
    expect(() => run([a], '5s')).toThrow('arrivals: must be a list of times');
    expect(() => run([a], { from: '0s', every: '1s', count: 1e9 })).toThrow(
      'arrivals.count: must be at most 100000',
    );
    expect(() => run(many(200), { from: '0s', every: '1s', count: 10_001 })).toThrow(
      'Use at most 10,000 arrivals.',
    );
  });
});
