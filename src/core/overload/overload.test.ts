import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { overloadScenarios } from '../../../e2e/support/overload-scenarios';
import { traceOf } from '../kind';
import kind from './kind';
import { Fate, Outcome } from './request-log';
import { momentAt } from './moment';
import { explain } from './why';

/** One worker, 100 ms a job, a 1 s timeout and a call every 50 ms, unless changed. */
const json = ({ server = {}, client = {}, ...rest } = {}) => ({
  version: 1,
  kind: 'overload',
  duration: '10s',
  load: { arrivals: 'even', perSecond: 20 },
  server: { work: '100ms', ...server },
  client: { timeout: '1s', ...client },
  ...rest,
});
const run = (changes) => traceOf(kind, json(changes));
const column = (trace, name) => [...trace.requests[name].subarray(0, trace.requestCount)];
const outcomes = (trace) => [...trace.calls.outcome.subarray(0, trace.callCount)];
const said = (why) => why.sentence.replaceAll('\u00a0', ' ');
const even = (perSecond) => ({ arrivals: 'even', perSecond });

describe('a server with twice the load that it can do', () => {
  it('answers 18 calls in time and then none, as the 19th reply lands exactly on its deadline', () => {
    const trace = run({ server: { queueLimit: 100 } });
    expect(trace.totals.succeeded).toBe(18);
    expect(said(explain(trace, 17))).toContain('waited 850 ms and took 100 ms, with 50 ms to spare');
    expect(said(explain(trace, 18))).toContain('Its client left at 1.9 s, so 100 ms of work was for nobody');
    expect(trace.series.wasted.at(-1)).toBe(1);
  });

  it('answers 10 a second with 5 places, and turns the rest away at no cost', () => {
    const { series, totals } = run({ server: { queueLimit: 5 } });
    expect(new Set(series.goodput.slice(1))).toEqual(new Set([10]));
    expect(totals).toMatchObject({ peakQueue: 5, late: 0, wastedMs: 0 });
  });

  it('serves the newest waiter under LIFO', () => {
    const trace = run({ duration: '200ms', load: even(25), server: { order: 'lifo' } });
    expect(column(trace, 'takenMs')).toEqual([0, 400, 100, 300, 200]);
  });
});

describe('an expired request', () => {
  const threeCalls = (expired) =>
    run({ duration: '3ms', load: even(1000), server: { expired }, client: { timeout: '150ms' } });

  it('is served all the same by default', () => {
    expect(column(threeCalls('serve'), 'endMs')).toEqual([100, 200, 300]);
  });

  it('is skipped under drop, though one that expires mid-work runs on', () => {
    expect(column(threeCalls('drop'), 'fate')).toEqual([Fate.Answered, Fate.Late, Fate.Dropped]);
    expect(threeCalls('drop').totals.wastedMs).toBe(100);
  });

  it('stops at its deadline under abort', () => {
    expect(column(threeCalls('abort'), 'endMs')).toEqual([100, 151, 152]);
    expect(threeCalls('abort').totals.wastedMs).toBe(52);
  });
});

describe('CoDel', () => {
  it('allows any wait until the queue has stood for the interval, and then only the target', () => {
    const trace = run({ server: { codel: {} } });
    // The queue is never empty after 100 ms. At 500 ms a wait of 250 ms passes; at 600 ms only one of 50 ms.
    expect(column(trace, 'fate').slice(5, 12)).toEqual([0, ...Array(5).fill(Fate.WaitedTooLong), 0]);
    expect(said(explain(trace, 7))).toContain('CoDel allowed only 50 ms');
  });
});

describe('a stall from 10 s to 15 s, with a call every 125 ms', () => {
  const stalled = (changes) =>
    run({ duration: '60s', load: even(8), stalls: [{ from: '10s', for: '5s' }], ...changes });

  it('clears with no retries: the last call to fail begins at 30.5 s', () => {
    expect(stalled({}).totals).toMatchObject({ lastFailureMs: 30_500, recoveryMs: 15_500 });
  });

  it('never clears with 3 attempts, which send 24 requests a second', () => {
    const { totals, series } = stalled({ client: { attempts: 3 } });
    expect(totals).toMatchObject({ lastSuccessMs: 9875, recovered: false });
    expect(series.sent.at(-1)).toBe(24);
  });

  it('is cured at once by 5 places', () => {
    const { totals } = stalled({ client: { attempts: 3 }, server: { queueLimit: 5 } });
    expect(totals.recoveryMs).toBeLessThan(500);
  });
});

describe('clients of a server that refuses everything', () => {
  const refused = (client, changes = {}) =>
    run({
      load: even(10),
      stalls: [{ from: '0s', for: '1h' }],
      server: { queueLimit: 0 },
      client,
      ...changes,
    });

  it('back off for less than a doubling limit, up to the cap', () => {
    for (let seed = 0; seed < 20; seed++) {
      const backoff = { base: '100ms', cap: '300ms' };
      const sent = column(refused({ attempts: 5, backoff }, { duration: '1ms', seed }), 'sentMs');
      [100, 200, 300, 300].forEach((limit, retry) =>
        expect(sent[retry + 1] - sent[retry]).toBeLessThan(limit),
      );
      expect(sent[4]).toBeGreaterThan(0);
    }
  });

  it('spend the 10 tokens of a retry budget, then earn one retry in ten calls', () => {
    const trace = refused({ attempts: 3, retryBudget: {} });
    expect(trace.totals.requests).toBe(100 + 10 + 9);
    expect(outcomes(trace).slice(4, 6)).toEqual([Outcome.OutOfAttempts, Outcome.OutOfBudget]);
  });

  it('open a breaker on a full window, probe every 5 s, and close it when a probe succeeds', () => {
    const trace = refused({ breaker: {} }, { duration: '12200ms', stalls: [{ from: '0s', for: '8s' }] });
    expect(column(trace, 'sentMs').slice(19)).toEqual([1900, 6900, 11_900, 12_000, 12_100]);
    expect(trace.breakerFlipsMs).toEqual([1900, 12_000]);
    expect(outcomes(trace)[20]).toBe(Outcome.BreakerOpen);
  });

  it('pause between calls if they loop', () => {
    expect(refused({}, { load: { arrivals: 'closed', clients: 2 } }).totals.calls).toBe(200);
  });
});

describe('a hedge', () => {
  it('is sent once, only when no success has come, and the loser still runs', () => {
    const hedged = (work) => run({ duration: '1ms', server: { work }, client: { hedge: {} } });
    expect(hedged('200ms').requestCount).toBe(1);
    expect(column(hedged('300ms'), 'fate')).toEqual([Fate.Answered, Fate.Duplicate]);
    expect(hedged('300ms').totals).toMatchObject({ succeeded: 1, wastedMs: 300 });
  });
});

describe('any mix of load and defences', () => {
  it('ends every call, answers each success once, and keeps to its workers and places', () => {
    fc.assert(
      fc.property(overloadScenarios, fc.nat(3000), (scenario, atMs) => {
        const trace = run(scenario);
        const { workers, queueLimit = Infinity } = trace.scenario.server;
        expect(outcomes(trace)).not.toContain(Outcome.Open);
        expect(column(trace, 'fate').filter((fate) => fate === Fate.Answered)).toHaveLength(
          trace.totals.succeeded,
        );
        expect(trace.totals.peakQueue).toBeLessThanOrEqual(queueLimit);

        const { sent, waiting, serving, left, stalled } = momentAt(trace, atMs, 100);
        expect(waiting.length + serving.length + left.answered + left.wasted + left.shed).toBe(sent);
        expect(serving.length).toBeLessThanOrEqual(workers);
        if (waiting.length > 0 && !stalled) expect(serving).toHaveLength(workers);
      }),
    );
  });

  it('meets the same calls under one seed, whatever the defences', () => {
    fc.assert(
      fc.property(overloadScenarios, ({ seed, server, client }) => {
        const began = (changes) => {
          const { calls, callCount } = run({ seed, load: { arrivals: 'poisson', perSecond: 5 }, ...changes });
          return calls.beganMs.slice(0, callCount);
        };
        expect(began({ server, client })).toEqual(began({}));
      }),
    );
  });
});

describe('an explanation', () => {
  it('gives nothing away that lies after the playhead', () => {
    const trace = run({});
    expect([800, 1000, 1850, 1900].map((atMs) => explain(trace, 18, atMs).title)).toEqual([
      'Request 19',
      'Request 19 is in the queue',
      'Request 19 is being served',
      'Why was request 19 answered too late?',
    ]);
  });
});

describe('bad input', () => {
  it.each([
    [{ server: { work: '-5ms' } }, 'server.work: must be more than 0'],
    [{ server: { spread: '100ms' } }, 'server.spread: must be less than "work"'],
    [{ server: { order: 'random' } }, 'server.order: cannot be "random". Write "fifo" or "lifo"'],
    [{ load: { arrivals: 'bursty' } }, 'load.arrivals: must be "poisson", "even" or "closed"'],
    [{ client: { breaker: { failures: 30 } } }, 'client.breaker.failures: must be at most "window"'],
    [{ measureFrom: '10s' }, 'measureFrom: must be less than "duration"'],
    [
      { duration: '1h', client: { attempts: 100 } },
      'could send 7,200,000 requests, and the limit is 5,000,000',
    ],
    [{ load: { arrivals: 'closed', clients: 1000 }, client: { timeout: '1ms' } }, 'the limit is 5,000,000'],
  ])('%j is refused', (changes, message) => {
    expect(() => kind.parse(json(changes))).toThrow(message);
  });
});
