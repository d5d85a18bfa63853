import fc from 'fast-check';
import { expect, it } from 'vitest';
import { expectTrueEquation } from '../../../e2e/support/oracles';
import { overloadScenarios } from '../../../e2e/support/overload-scenarios';
import { traceOf } from '../kind';
import kind from './kind';
import { Fate } from './request-log';
import { explain } from './why';

const server = (json, changes) => ({ ...json, server: { ...json.server, ...changes } });
const client = (json, changes) => ({ ...json, client: { ...json.client, ...changes } });
const ALONE = { workers: 10_000, queueLimit: undefined, codel: undefined };
const shown = ({ equation }, label) => {
  const [amount, unit] = equation.find((term) => term.label === label).value.split(/\s/);
  return Math.round(amount * (unit === 's' ? 1000 : 1));
};

/** The scenario with just as much of the cause taken out as the card's own numbers say is enough. */
const without = {
  timeout: (json, why) => client(json, { timeout: `${Math.max(1, shown(why, 'work') - 1)}ms` }),
  work: (json) => server({ ...json, stalls: [] }, { ...ALONE, work: '1ms', spread: '0s', slowShare: 0 }),
  wait: (json, { cause }) =>
    server({ ...json, stalls: json.stalls.filter((_, place) => !cause.stalls.includes(place)) }, ALONE),
  hedge: (json) => client(json, { hedge: undefined }),
  expired: (json, { cause }) => server(json, { expired: cause.rule === 'abort' ? 'drop' : 'serve' }),
  queueLimit: (json, why) => server(json, { queueLimit: shown(why, 'waiting') + 1 }),
  codel: (json, why) =>
    server(json, { codel: { ...json.server.codel, target: `${shown(why, 'wait') + 1}ms` } }),
};

/** A request is known from run to run by its call and its attempt. */
function fateOf({ requests, requestCount }, call, attempt) {
  for (let request = 0; request < requestCount; request++)
    if (requests.call[request] === call && requests.attempt[request] === attempt)
      return requests.fate[request];
}

it('a request ends otherwise without the cause that is named, and every sum is true', () => {
  const met = new Set();
  fc.assert(
    fc.property(overloadScenarios, fc.nat(3000), (json, atMs) => {
      const trace = traceOf(kind, json);
      const { call, attempt, fate, endMs } = trace.requests;
      const tried = new Set();
      // Until the first request that a cause decides, the run without that cause is the same run.
      for (const request of [...endMs.subarray(0, trace.requestCount).keys()].sort(
        (a, b) =>
          endMs[a] - endMs[b] ||
          (json.server.order === 'lifo' && fate[a] === Fate.WaitedTooLong ? b - a : a - b),
      )) {
        const why = explain(trace, request);
        if (request % 7 === 0 || !tried.has(why.cause.type))
          [why, explain(trace, request, atMs)].forEach(expectTrueEquation);
        // A retry draws its work afresh, and a looping client calls at another time.
        const redrawn = ['timeout', 'work', 'wait'].includes(why.cause.type) && attempt[request] !== 1;
        if (tried.has(why.cause.type) || redrawn || (why.cause.type === 'wait' && json.load.clients))
          continue;
        tried.add(why.cause.type);
        met.add(
          [why.cause.type, why.cause.rule, why.cause.stalls?.length && 'stalled'].filter(Boolean).join(' '),
        );
        const other = traceOf(kind, without[why.cause.type](json, why));
        expect(fateOf(other, call[request], attempt[request]), why.sentence).not.toBe(fate[request]);
      }
    }),
    { numRuns: 300 },
  );
  expect([...met].sort()).toEqual([
    'codel',
    'expired abort',
    'expired drop',
    'hedge',
    'queueLimit',
    'timeout',
    'wait',
    'wait stalled',
    'work',
  ]);
});

it('names the stall that held up a request which found nobody waiting', () => {
  const trace = traceOf(kind, {
    version: 1,
    kind: 'overload',
    duration: '1s',
    load: { arrivals: 'even', perSecond: 1 },
    server: { work: '100ms' },
    stalls: [{ from: '0s', for: '12345ms' }],
    client: { timeout: '12400ms' },
  });
  expect(explain(trace, 0).sentence).toMatch(
    /found 0 requests waiting. It waited 12.345\ss, through a stall/,
  );
  expectTrueEquation(explain(trace, 0));
});
