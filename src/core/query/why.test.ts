import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { driftingEvents, secondsUpTo, side, sideDelays } from '../../../e2e/support/join-scenarios';
import { expectFixesToWork, expectTrueEquation } from '../../../e2e/support/oracles';
import { withValue } from '../json';
import { traceOf } from '../kind';
import { readTime } from '../time';
import kind from './kind';
import { momentsOf } from './moments';
import report from './report';
import { sweepOf } from './sweep';
import { whyMoment } from './why';

const ms = (...values) => fc.constantFrom(...values.map((value) => `${value}ms`));
const window = fc.constantFrom(
  { type: 'tumbling', size: '10s' },
  { type: 'sliding', size: '10s', step: '4s' },
);
const common = (fallbacks) => ({
  version: fc.constant(1),
  kind: fc.constant('query'),
  allowedLateness: fc.constantFrom('0s', '30s'),
  request: fc.record({
    key: fc.constant('ann'),
    at: secondsUpTo(45),
    deadline: ms(1000, 3000, 9000),
    network: ms(0, 100, 100, 600, 1200),
    attempts: fc.integer({ min: 1, max: 4 }),
    backoff: secondsUpTo(9),
    idempotent: fc.boolean(),
  }),
  server: fc.record({
    wait: fc.boolean(),
    margin: ms(0, 200, 700),
    fallback: fc.constantFrom(...fallbacks),
    freshnessMargin: fc.constantFrom(undefined, undefined, '9s'),
  }),
});
const streams = fc.oneof(
  fc.record({
    ...common(['fail', 'last-closed']),
    window,
    maxDelay: secondsUpTo(6),
    aggregate: fc.constantFrom('count', 'mean'),
    events: driftingEvents({ value: fc.nat(9) }),
  }),
  fc.record({
    ...common(['fail', 'last-closed']),
    window,
    maxDelay: secondsUpTo(6),
    partitions: fc.constant(3),
    events: driftingEvents({ partition: fc.nat(2) }),
  }),
  fc.record({
    ...common(['fail', 'last-closed', 'partial']),
    join: fc.record({ type: fc.constant('window'), window }),
    maxDelay: sideDelays,
    events: driftingEvents({ side }),
  }),
);
/** Replies that are too slow are retried, while late events go on revising the row. */
const retried = (json) =>
  set(json, {
    allowedLateness: '30s',
    'request.deadline': '1s',
    'request.network': '600ms',
    events: json.events.flatMap((event) => [event, { ...event, id: `late ${event.id}`, time: '5s' }]),
    'request.at': '12s',
    'request.attempts': 6,
    'request.backoff': '5s',
    'server.freshnessMargin': undefined,
  });
const scenarios = fc.oneof(streams, streams.map(retried));

const run = (json) => traceOf(kind, json);
const plain = (text) => text.replaceAll('\u00a0', ' ');
const set = (json, changes) =>
  Object.entries(changes).reduce((next, [path, value]) => withValue(next, path.split('.'), value), json);
function arrivedBy({ events }, atMs) {
  const next = events.findIndex(({ time }) => readTime(time) > atMs);
  return next < 0 ? events : events.slice(0, next);
}
const responses = (json) => report.result(run(json)).responses;
/** When the wanted window fires, with these steps in place of the scenario's. */
const readyMs = (json, events) => kind.facts(run({ ...json, events })).readyMs ?? Infinity;

/** For each cause: what must change when it is taken away. `atMs` is the instant that the card speaks of. */
const checks = {
  fired(json, { step }, { atMs }) {
    expect(readyMs(json, json.events.slice(0, step + 1))).toBeLessThanOrEqual(atMs);
    expect(readyMs(json, json.events.slice(0, step))).toBe(Infinity);
  },
  held(json, { holders }, { atMs }) {
    const arrived = arrivedBy(json, atMs);
    const release = (short) => [
      ...arrived,
      ...holders.map(({ lane, needsMs }) => ({
        key: 'nobody',
        time: `${needsMs - Number(lane === short)}ms`,
        arrival: `${atMs}ms`,
        ...(json.join ? { side: ['left', 'right'][lane] } : { partition: lane }),
      })),
    ];
    const fresh = set(
      { ...json, events: release() },
      { 'server.freshnessMargin': undefined, 'request.deadline': '1h', 'server.wait': true },
    );
    expect(readyMs(json, release())).toBe(atMs);
    expect(kind.facts(run(fresh)).status).toBe('fresh');
    for (const { lane } of holders) expect(readyMs(json, release(lane))).toBe(Infinity);
  },
  floor(json, _, { attempt }) {
    expect(responses(json)[attempt].error).toBe('too-old');
    expect(
      responses(set(json, { 'server.freshnessMargin': undefined })).map(({ error }) => error),
    ).not.toContain('too-old');
  },
  network(json) {
    const prompt = set(json, { 'server.wait': false });
    expect(
      [prompt, set(prompt, { 'request.network': '0s' })].map((each) => responses(each)[0].inTime),
    ).toEqual([false, true]);
  },
  margin(json, _, { attempt }) {
    expect(responses(json)[attempt].inTime).toBe(false);
    const wider = set(json, { 'server.margin': `${readTime(json.request.network) + 1}ms` });
    expect(responses(wider).every(({ inTime }) => inTime)).toBe(true);
  },
  revised(json, { steps }, { atMs }) {
    const arrived = arrivedBy(json, atMs);
    const others = arrived.map((event, step) => (steps.includes(step) ? { ...event, key: 'nobody' } : event));
    const [value, otherwise] = [arrived, others].map(
      (events) => kind.facts(run({ ...json, events })).finalValue,
    );
    expect(otherwise).not.toBe(value);
  },
  adds: (json, _, { attempt }) => expectIdempotenceToMatter(json, attempt, false),
  overwrites: (json, _, { attempt }) => expectIdempotenceToMatter(json, attempt, true),
  repeat(json, _, { attempt }) {
    const [before, after] = [attempt, attempt + 1].map(
      (attempts) => kind.facts(run(set(json, { 'request.attempts': attempts }))).booked,
    );
    expect(after).toBe(before);
  },
};

function expectIdempotenceToMatter(json, attempt, idempotent) {
  const booked = (attempts, overwrites) =>
    kind.facts(run(set(json, { 'request.attempts': attempts, 'request.idempotent': overwrites }))).booked;
  const value = responses(json)[attempt].value ?? 0;
  expect(json.request.idempotent).toBe(idempotent);
  expect(booked(attempt + 1, true)).toBe(value);
  if (idempotent) expect(booked(attempt, true)).not.toBe(value);
  else expect(booked(attempt + 1, false)).toBeCloseTo(booked(attempt, false) + value);
}

describe('in any query', () => {
  it('a moment goes otherwise without the cause that is named, the named release fires the window, and every sum is true', () => {
    const met = new Set();
    fc.assert(
      fc.property(scenarios, (json) => {
        const trace = run(json);
        const tried = new Set();
        for (const moment of momentsOf(trace)) {
          const why = whyMoment(trace, moment);
          // A reply's card tells of the instant at which it was served.
          const atMs =
            moment.what === 'landed' ? trace.attempts[moment.attempt].response.servedMs : moment.atMs;
          expectTrueEquation(why);
          expect(why.sentence).not.toMatch(/undefined|NaN|null|−\d+\sms/);
          if (tried.has(`${moment.what} ${why.cause.type}`)) continue;
          tried.add(`${moment.what} ${why.cause.type}`);
          checks[why.cause.type](json, why.cause, { ...moment, atMs });
          met.add(why.cause.type);
        }
      }),
      { numRuns: 200 },
    );
    expect([...met].sort()).toEqual(Object.keys(checks).sort());
  });

  it('every fix of the reviewer works', () => {
    const met = new Set();
    fc.assert(
      fc.property(scenarios, (json) =>
        expectFixesToWork(kind, report, json).forEach((fault) => met.add(fault)),
      ),
    );
    expect(met.size).toBe(5);
  });

  it('the strip is right at both ends of each stretch and under the request, and the shares are its own', () =>
    fc.assert(
      fc.property(scenarios, (json) => {
        const trace = run(json);
        const { stretches, lengthMs } = sweepOf(trace);
        const sentAt = (atMs) => report.result(run(set(json, { 'request.at': `${atMs}ms` }))).outcome;
        for (const { fromMs, toMs, outcome } of stretches) {
          expect([fromMs, toMs - 1].map(sentAt)).toEqual([outcome, outcome]);
          if (fromMs <= trace.request.at && trace.request.at < toMs) expect(outcome).toBe(trace.outcome);
        }
        const freshMs = sum(stretches, ({ fromMs, toMs, outcome }) =>
          outcome === 'fresh' ? toMs - fromMs : 0,
        );
        expect(sum(stretches, ({ fromMs, toMs }) => toMs - fromMs)).toBe(lengthMs);
        expect(Math.abs(kind.facts(trace).freshShare - freshMs / lengthMs)).toBeLessThan(
          stretches.length / 100,
        );
      }),
      { numRuns: 60 },
    ));
});

describe('what `tidemark run` says', () => {
  const base = {
    version: 1,
    kind: 'query',
    window: { type: 'tumbling', size: '10s' },
    request: { at: '25s', deadline: '1s' },
    server: { margin: '200ms' },
    events: [...range(1, 23, 3), 14].map((time) => ({ time: `${time}s` })),
  };
  const tables = (changes) => report.tables(run(set(base, changes)));
  const cell = ({ columns, rows }, column) => rows[0][columns.indexOf(column)];

  it('tells an answer that may be revised from a final one', () => {
    expect([{}, { allowedLateness: '20s' }].map((changes) => cell(tables(changes)[0], 'final'))).toEqual([
      'true',
      'false',
    ]);
  });

  it('owns up to an event that the answer leaves out', () => {
    expect(plain(tables({})[0].note)).toContain('says 4. It leaves out 1 event that was too late');
  });

  it('blames a slow network, and gives no time to spare below 0', () => {
    expect(plain(tables({ 'request.network': '1200ms' })[0].note)).toContain(
      '1200 ms each way, so no reply can be back within the deadline of 1000 ms',
    );
  });

  it('finds the second in an hour in which a tight floor lets a request through', () => {
    const hourly = {
      'window.size': '1h',
      maxDelay: '10s',
      'request.at': '90m',
      'server.freshnessMargin': '500ms',
    };
    const { rows } = tables({ ...hourly, events: [{ time: '1s' }, { time: '3610s' }] })[1];
    expect(rows.map((row) => plain(row.join(' ')))).toEqual([
      '3600 s 3609.2 s refused',
      '3609.2 s 3610.501 s fresh',
      '3610.501 s 7200 s refused',
    ]);
  });

  it('gives programs the event that a stale answer lacked', () => {
    const noRow = (changes) => report.reasons(run(set(base, changes))).noRow;
    expect(noRow({})).toBeNull();
    expect(noRow({ maxDelay: '5s' }).heldBy).toEqual([
      { partition: 0, watermarkMs: 17_000, needsMs: 25_000 },
    ]);
  });

  it('says what a window that never fires is waiting for', () => {
    expect(plain(tables({ maxDelay: '5s' })[2].note)).toBe(
      'No event is left to fire it. The watermark is at 17 s, and needs an event at 25 s or later.',
    );
  });
});
