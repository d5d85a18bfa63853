import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withValue } from '../json';
import { traceOf } from '../kind';
import kind from './kind';
import report from './report';
import { why } from './why';

const write = (at, id, offset, time, more = {}) => ({
  at,
  op: 'write',
  source: 'trades',
  partition: 'd1',
  id,
  offset,
  time,
  ...more,
});
const prove = (at, more = {}) => ({ at, op: 'prove', source: 'trades', partition: 'd1', ...more });
const query = (at, from) => ({ at, op: 'query', source: 'feed', from });
const example = {
  version: 1,
  kind: 'contract',
  sources: [
    { id: 'trades', lateness: 'clock_lag', gate: 'terminal_proof' },
    { id: 'feed', lateness: 'availability_boundary', gate: 'capture_boundary', boundary: '10s' },
  ],
  projections: [{ id: 'last', source: 'trades', timeMode: 'event_time', bucket: '1s', winner: 'offset' }],
  steps: [
    write('2s', 'a', 1, '1200ms'),
    write('9s', 'c', 3, '1100ms'),
    write('10s', 'b', 2, '1900ms'),
    prove('20s'),
    write('21s', 'd', 4, '1950ms'),
    query('22s', '5s'),
  ],
};
const run = (steps = example.steps, rule = {}) =>
  traceOf(kind, { ...example, steps, projections: [{ ...example.projections[0], ...rule }] });
const winners = (steps, rule = {}) => kind.facts(run(steps, rule)).projections.last.winners;

describe('three trades in one bucket, a proof, a fourth trade and an early query', () => {
  const result = report.result(run());

  it('logs one supersession and one rejection, and nothing else', () => {
    expect(result.audit).toEqual([
      {
        atMs: 9000,
        event: 'late_arrival_supersession',
        projection: 'last',
        bucketMs: 1000,
        old: 'a',
        new: 'c',
      },
      {
        atMs: 21000,
        event: 'late_arrival_rejection',
        source: 'trades',
        partition: 'd1',
        id: 'd',
        reason: 'partition_closed',
      },
    ]);
  });

  it.each([
    ['offset', ['c']],
    ['ingested', ['b']],
    ['event', ['b']],
    ['none', ['a', 'c', 'b']],
  ])('under %s keeps %j', (winner, ids) => {
    expect(winners(example.steps, { winner })).toEqual(ids);
  });

  it('fails the query, naming the boundary', () => {
    expect(result.queries).toMatchObject([{ boundaryMs: 10_000, error: expect.stringMatching(/10\ss/) }]);
  });

  it('takes progress from the last accepted write, though it lost', () => {
    expect(result.progress.trades).toEqual({ accepted: 3, timeMs: 1900, atMs: 10_000 });
  });

  it('explains the loser by the field that decided', () => {
    expect(why(run(), 2).sentence).toBe(
      'b is accepted: d1 is open. In last it loses to c, whose offset is greater (3 against 2). A loser logs nothing.',
    );
  });

  it('exports a contract whose test runs, with names kept as text', () => {
    const { json, markdown } = report.contract(run(), { ...example, title: '<b>|' });
    expect(report.result(traceOf(kind, json.tests[0].scenario))).toEqual(json.tests[0].expect);
    expect(markdown).toContain('contract: \\<b\\>\\|');
  });
});

describe('gates', () => {
  it('terminal_proof takes any age, and a proof closes only its own partition', () => {
    const steps = [
      write('9h', 'old', 1, '0s'),
      prove('9h'),
      write('9h', 'new', 2, '9h'),
      write('9h', 'other', 3, '0s', { partition: 'd2' }),
    ];
    expect(kind.facts(run(steps))).toMatchObject({ accepted: ['old', 'other'], refused: ['new'] });
  });

  it('capture_boundary begins exactly at the boundary, and no proof closes it', () => {
    const feed = { source: 'feed' };
    const steps = [
      prove('20s', feed),
      write('20s', 'early', 1, '9999ms', feed),
      write('20s', 'edge', 2, '10s', feed),
      query('20s', '9999ms'),
      query('20s', '10s'),
      query('20s', '11s'),
    ];
    expect(kind.facts(run(steps))).toMatchObject({
      accepted: ['edge'],
      refused: ['early'],
      failedQueries: 1,
      answers: [1, 0],
      auditEvents: 1,
    });
  });
});

describe('winners', () => {
  it('keeps the holder on a tie, but breaks ties by offset and then id where the rule has them', () => {
    const steps = [write('1s', 'a', 1, '1s'), write('1s', 'b', 1, '1s')];
    expect(['offset', 'ingested', 'event'].map((winner) => winners(steps, { winner })[0])).toEqual([
      'a',
      'b',
      'b',
    ]);
    expect(winners([write('1s', 'a', 2, '1s'), write('1s', 'b', 1, '1s')], { winner: 'event' })).toEqual([
      'a',
    ]);
  });

  it('rounds down to a bucket, before zero too, by the clock that timeMode names', () => {
    const steps = [write('5s', 'a', 1, '-1ms'), write('5999ms', 'b', 2, '0s')];
    expect(report.result(run(steps)).projections.last).toEqual([
      { bucketMs: -1000, id: 'a' },
      { bucketMs: 0, id: 'b' },
    ]);
    expect(report.result(run(steps, { timeMode: 'ingestion_time' })).projections.last).toEqual([
      { bucketMs: 5000, id: 'b' },
    ]);
  });

  it('does not depend on the order of arrival under offset and event', () => {
    const records = fc
      .array(fc.nat(3000), { maxLength: 12 })
      .map((times) => times.map((time, offset) => ({ time, offset })));
    const orders = records.chain((list) =>
      fc.tuple(fc.constant(list), fc.shuffledSubarray(list, { minLength: list.length })),
    );
    const steps = (list) =>
      list.map(({ time, offset }, at) => write(`${at}s`, `r${offset}`, offset, `${time}ms`));
    fc.assert(
      fc.property(orders, fc.constantFrom('offset', 'event'), ([one, other], winner) => {
        expect(winners(steps(one), { winner })).toEqual(winners(steps(other), { winner }));
      }),
    );
  });
});

it('reads an edit of a contract that it has read before as it would a fresh copy', () => {
  kind.parse(example);
  const edited = withValue(example, ['steps', 1, 'offset'], 9);
  expect(kind.parse(edited)).toEqual(kind.parse(structuredClone(edited)));
  expect(() => kind.parse(withValue(example, ['steps', 2, 'offset'], -1))).toThrow('steps[2].offset');
});

it.each([
  [
    ['sources', 0, 'gate'],
    '5m',
    'sources[0].gate: cannot be "5m". Write "terminal_proof" or "capture_boundary".',
  ],
  [['sources', 0, 'lateness'], 'slow', 'sources[0].lateness: cannot be "slow".'],
  [['sources', 0, 'boundary'], '1s', 'means nothing to a terminal_proof gate'],
  [['sources', 1, 'boundary'], undefined, 'sources[1].boundary: is missing.'],
  [['sources', 1, 'id'], 'trades', '"trades" is taken.'],
  [['projections', 0, 'winner'], 'latest', 'projections[0].winner: cannot be "latest".'],
  [['projections', 0, 'bucket'], undefined, 'projections[0].bucket: is missing.'],
  [['steps', 1, 'at'], '1s', 'steps[1].at: is before the step above it.'],
  [['steps', 1, 'source'], 'trade', '"trade" is not in the registry. Write "trades" or "feed".'],
  [['steps', 1, 'partition'], undefined, 'steps[1].partition: is missing.'],
  [['steps'], Array(50_001).fill(0), 'steps: has 50,001 items.'],
])('refuses a bad %j', (path, value, message) => {
  expect(() => traceOf(kind, withValue(example, path, value))).toThrow(message);
});
