import { describe, expect, it } from 'vitest';
import { chains } from '../../../e2e/support/budget-chains';
import { traceOf } from '../kind';
import { exampleChain } from './example';
import kind from './kind';
import report from './report';

const scenario = (calls, rest = {}) => ({ version: 1, kind: 'budget', budget: '3000ms', calls, ...rest });
const run = (calls, rest = {}) => report.result(traceOf(kind, scenario(calls, rest)));
const received = ({ hops }) => hops.map(({ receivedMs }) => receivedMs);
const starts = ({ hops }) => hops.map(({ startMs }) => startMs);

const chain = exampleChain.calls;

describe('propagation', () => {
  it('counts network, queue, work and margin against one deadline', () => {
    const result = run(chain, { propagation: 'deadline' });
    expect(result).toMatchObject({ outcome: 'ok', elapsedMs: 700, wastedMs: 0 });
    expect(result.hops.map(({ name }) => name)).toEqual(['gateway', 'service-a', 'db', 'service-b']);
    expect(received(result)).toEqual([2940, 2830, 2580, 2430]);
  });

  it('misses network and queue when the time left is sent, unless a delta covers them', () => {
    const result = run(chain, { propagation: 'remaining' });
    expect(received(result)).toEqual([3000, 2920, 2670, 2520]);
    expect(result.hops[1].header).toBe('grpc-timeout: 2920m');
    expect(received(run([{ ...chain[0], delta: '60ms' }], { propagation: 'remaining' }))[0]).toBe(2940);
  });

  it('restarts a timeout at each hop, so one reached at 2 s waits until 5 s', () => {
    expect(received(run(chain, { propagation: 'timeout' }))).toEqual([3000, 3000, 3000, 3000]);
    const { hops, elapsedMs } = run([{ name: 'a', queue: '2s', calls: [{ name: 'b', work: '9s' }] }], {
      propagation: 'timeout',
    });
    expect([elapsedMs, hops[0].exitMs]).toEqual([3000, 5000]);
  });

  it('fails the fourth 800 ms call under one 3 s deadline', () => {
    const { hops } = run([{ name: 'step', work: '800ms', copies: 4 }]);
    expect(hops.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok', 'deadline-exceeded']);
  });

  it('misleads only the hop whose clock is off, and only under an absolute deadline', () => {
    const skewed = [{ name: 'a', skew: '500ms', calls: [{ name: 'b' }] }];
    expect(received(run(skewed))).toEqual([2500, 3000]);
    expect(received(run(skewed, { propagation: 'remaining' }))).toEqual([3000, 3000]);
  });
});

describe('limits on one call', () => {
  it('counts a reply that lands exactly on the deadline as too late', () => {
    expect(run(chain, { budget: '700ms' })).toMatchObject({ outcome: 'deadline-exceeded', elapsedMs: 700 });
    expect(run(chain, { budget: '701ms' }).outcome).toBe('ok');
  });

  it('takes the smaller of a timeout and the inherited deadline', () => {
    expect(
      received(
        run([
          { name: 'a', timeout: '1s' },
          { name: 'b', timeout: '5s' },
        ]),
      ),
    ).toEqual([1000, 3000]);
  });

  it('sheds before any work when too little time is left', () => {
    const hop = { name: 'a', queue: '2800ms', work: '100ms' };
    expect(run([{ ...hop, minBudget: '200ms' }]).outcome).toBe('ok');
    expect(run([{ ...hop, minBudget: '201ms' }])).toMatchObject({
      elapsedMs: 2800,
      workMs: 0,
      hops: [{ reason: 'below-min-budget' }],
    });
    expect(run([{ ...hop, queue: '3s' }]).hops[0].reason).toBe('expired-on-entry');
  });

  it('reports a wire timeout as an error, and does not tell the callee of it', () => {
    expect(run([{ name: 'a', work: '2s', wireTimeout: '1s' }])).toMatchObject({
      outcome: 'error',
      elapsedMs: 1000,
      hops: [{ receivedMs: 3000 }],
    });
  });

  it('spends budget on a sleep, which is not work', () => {
    expect(run([{ name: 'a', sleep: '500ms', work: '100ms' }])).toMatchObject({
      elapsedMs: 600,
      workMs: 100,
    });
  });
});

describe('work around calls', () => {
  const report = (rest, calls = [{ name: 'query', workBefore: '20ms', work: '200ms' }]) => [
    { name: 'report', workAfter: '780ms', calls, ...rest },
  ];
  const staggered = [
    { name: 'late', workBefore: '300ms', work: '50ms' },
    { name: 'early', workBefore: '100ms', work: '400ms' },
  ];

  it('lets the deadline fall after the last call', () => {
    expect(run(report())).toMatchObject({ outcome: 'ok', elapsedMs: 1000, workMs: 1000 });
    expect(run(report(), { budget: '900ms' }).hops).toMatchObject([
      { exitMs: 900, reason: 'during-work' },
      { startMs: 20, exitMs: 220, receivedMs: 880, status: 'ok' },
    ]);
  });

  it('counts from the previous call in a sequence, and from the common start in parallel', () => {
    expect(starts(run(report({ work: '10ms' }, staggered)))).toEqual([0, 310, 460]);
    const atOnce = run(report({ work: '10ms', parallel: true }, staggered));
    expect(starts(atOnce)).toEqual([0, 110, 310]);
    expect(atOnce.elapsedMs).toBe(510 + 780);
  });

  it('makes no call once the deadline has fallen in the work before it, at the top level too', () => {
    expect(run(staggered, { budget: '400ms' })).toMatchObject({ outcome: 'deadline-exceeded', calls: 1 });
    expect(run(staggered, { parallel: true })).toMatchObject({ outcome: 'ok', elapsedMs: 500 });
  });

  it('is not repeated for a retry', () =>
    expect(starts(run([{ ...staggered[0], failFirst: 1, retry: { attempts: 2 } }]))).toEqual([300, 350]));

  it('is cut short by a cancellation, or else wasted', () => {
    expect(run(report(), { cancelAt: '500ms' })).toMatchObject({ workMs: 500, wastedMs: 0 });
    expect(run(report({ onCancel: 'ignore' }), { cancelAt: '500ms' }).wastedMs).toBe(500);
  });

  it('gives way to a failure or a fallback, but precedes a best effort', () => {
    const failing = [staggered[0], { ...staggered[1], work: '50ms', failureRate: 1 }];
    const ending = (onTimeout) => run(report({ parallel: true, onTimeout, fallback: '200ms' }, failing));
    expect(ending('hard-fail')).toMatchObject({ outcome: 'error', elapsedMs: 150, calls: 2 });
    expect(ending('degraded')).toMatchObject({ outcome: 'partial', elapsedMs: 350, calls: 2 });
    expect(ending('best-effort')).toMatchObject({ outcome: 'partial', elapsedMs: 350 + 780, calls: 3 });
  });
});

describe('cancellation', () => {
  const leaving = (onCancel) =>
    run(
      [
        {
          name: 'a',
          network: '10ms',
          onCancel,
          calls: [{ name: 'b', network: '10ms', work: '1s', retry: { attempts: 2 } }],
        },
      ],
      { cancelAt: '500ms' },
    );

  it('wastes only the time that the word takes to travel', () => {
    expect(leaving('propagate')).toMatchObject({
      outcome: 'cancelled',
      elapsedMs: 500,
      wastedMs: 20,
      calls: 2,
    });
  });

  it('leaves the callee working when it is not passed on', () => {
    expect(leaving('stop')).toMatchObject({ wastedMs: 520, hops: [{ exitMs: 510 }, { exitMs: 1020 }] });
    expect(leaving('ignore')).toMatchObject({ wastedMs: 520, hops: [{ exitMs: 1030 }, { exitMs: 1020 }] });
  });

  it('is retried when it is swallowed as an error', () => {
    expect(leaving('swallow')).toMatchObject({ wastedMs: 1020, calls: 3 });
  });
});

describe('retries and hedges', () => {
  it.each([
    [3, 27],
    [4, 64],
  ])('multiplies %i attempts at three levels to %i calls', (attempts, calls) => {
    const retry = { attempts };
    const down = [
      {
        name: 'a',
        retry,
        calls: [{ name: 'b', retry, calls: [{ name: 'db', retry, work: '10ms', failureRate: 1 }] }],
      },
    ];
    expect(run(down)).toMatchObject({ outcome: 'error', lastHopCalls: calls });
  });

  it('doubles its backoff, and stops at the deadline only if it is aware of it', () => {
    const failing = (deadlineAware) =>
      run([{ name: 'a', failureRate: 1, retry: { attempts: 4, backoff: '1s', deadlineAware } }]);
    expect(starts(failing(true))).toEqual([0, 1000]);
    expect(starts(failing(false))).toEqual([0, 1000, 3000, 7000]);
    expect(failing(false)).toMatchObject({ outcome: 'deadline-exceeded', elapsedMs: 3000 });
  });

  it.each([
    ['timeout', { work: '1m', timeout: '500ms' }],
    ['error', { work: '500ms', failureRate: 1 }],
    ['error', { work: '1m', wireTimeout: '500ms' }],
    ['deadline-exceeded', { calls: [{ name: 'db', work: '1m', timeout: '500ms' }] }],
  ])('retries after %s only if that is listed (%#)', (failure, hop) => {
    const retrying = (on) => run([{ name: 'catalog', ...hop, retry: { attempts: 3, on } }]);
    const others = ['error', 'timeout', 'deadline-exceeded'].filter((other) => other !== failure);
    expect(retrying([failure])).toMatchObject({ lastHopCalls: 3, elapsedMs: 1500 });
    expect(retrying(others)).toMatchObject({ lastHopCalls: 1, elapsedMs: 500 });
  });

  it('jitters within the backoff', () => {
    const jittered = [{ name: 'a', failFirst: 1, retry: { attempts: 2, backoff: '1s', jitter: true } }];
    const { p50Ms, p99Ms } = run(jittered, { requests: 4000 }).summary;
    expect(Math.abs(p50Ms - 500)).toBeLessThan(30);
    expect(p99Ms).toBeLessThan(1000);
  });

  it('pays twice after a timeout, and once with an idempotency key', () => {
    const pay = { name: 'pay', work: '3s', timeout: '1s', effect: 'payment' };
    const twice = { ...pay, retry: { attempts: 2 } };
    const unheeding = { propagation: 'timeout' };
    expect(run([pay], unheeding)).toMatchObject({ wastedMs: 2000, effects: 1 });
    expect(run([twice], unheeding).effects).toBe(2);
    expect(run([{ ...twice, idempotencyKey: true }], unheeding).effects).toBe(1);
    expect(run([twice]).effects).toBe(0);
  });

  it('hedges only a slow call, and cancels the loser', () => {
    expect(run([{ name: 'a', work: '100ms', hedgeAfter: '100ms' }]).calls).toBe(1);
    expect(run([{ name: 'a', work: '100ms', hedgeAfter: '60ms' }]).hops[1]).toMatchObject({
      attempt: 'hedge',
      status: 'cancelled',
      exitMs: 100,
    });
  });

  it('cuts the tail with a hedge, for a little more load', () => {
    const tail = { name: 'a', work: '50ms', workP99: '1000ms' };
    const { summary, baseline } = run([{ ...tail, hedgeAfter: '250ms' }], {
      requests: 5000,
      baseline: { calls: [tail] },
    });
    expect(summary.p99Ms).toBeLessThan(baseline.summary.p99Ms / 2);
    expect(summary.lastHopLoad).toBeLessThan(1.15);
  });
});

describe('a fan-out with one stuck shard', () => {
  const shards = [
    { name: 'x', work: '100ms' },
    { name: 'y', work: '9s' },
    { name: 'z', work: '200ms' },
  ];
  const search = (rest) =>
    run([{ name: 'search', network: '20ms', margin: '100ms', parallel: true, calls: shards, ...rest }]);

  it('fails hard by default', () =>
    expect(search({})).toMatchObject({ outcome: 'deadline-exceeded', elapsedMs: 2920 }));

  it('flags a best effort, which needs a margin to arrive', () => {
    expect(search({ onTimeout: 'best-effort' })).toMatchObject({
      outcome: 'partial',
      partial: { arrived: 2, of: 3 },
    });
    expect(search({ onTimeout: 'best-effort', margin: '20ms' }).outcome).toBe('deadline-exceeded');
  });

  it('answers sooner with a shard budget', () =>
    expect(search({ onTimeout: 'best-effort', shardBudget: '500ms' }).elapsedMs).toBe(540));

  it('stops a sequence at its checkpoint', () => {
    expect(search({ onTimeout: 'checkpoint', parallel: false, shardBudget: '1s' })).toMatchObject({
      calls: 3,
      partial: { arrived: 1, resumeToken: 'from:y' },
    });
  });

  it('needs time for a degraded answer', () => {
    expect(search({ onTimeout: 'degraded', fallback: '79ms' })).toMatchObject({
      outcome: 'partial',
      elapsedMs: 2999,
      partial: { policy: 'degraded' },
    });
    expect(search({ onTimeout: 'degraded', fallback: '80ms' }).outcome).toBe('deadline-exceeded');
  });
});

describe('many requests', () => {
  it('draws latencies and failures as declared', () => {
    const { summary } = run([{ name: 'a', work: '100ms', workP99: '400ms', failureRate: 0.2 }], {
      requests: 20_000,
    });
    expect(Math.abs(summary.p50Ms - 100)).toBeLessThan(3);
    expect(Math.abs(summary.p99Ms - 400)).toBeLessThan(25);
    expect(summary.successRate).toBeCloseTo(0.8, 1);
  });

  it('gives the four metrics', () => {
    const { summary } = run(
      [
        { name: 'a', work: '750ms' },
        { name: 'b', work: '9s' },
      ],
      { requests: 3 },
    );
    expect(summary.deadline_ms_received.b.p50).toBe(2250);
    expect(summary.deadline_ms_remaining_on_exit.a.p50).toBe(2250);
    expect(summary.deadline_exceeded_total).toEqual([{ hop: 'b', reason: 'during-work', count: 3 }]);
    expect(summary.budget_consumed_ratio.a).toEqual([0, 0, 3, 0, 0, 0, 0, 0, 0, 0]);
  });

  it('tells lessons of each hop and of the one that eats the budget', () => {
    expect(kind.facts(traceOf(kind, scenario(chain)))).toMatchObject({
      hungriestHop: 'service-a',
      faults: ['thin-margin'],
      hops: { db: { receivedMs: 2580, status: 'ok' } },
    });
  });
});

describe('bad input', () => {
  const nested = (depth, fields = {}) =>
    Array.from({ length: depth }).reduce((calls) => [{ name: 'a', ...fields, calls }], []);
  it.each([
    [[{ name: 'a', work: '-5ms' }], {}, 'calls[0].work: cannot be negative'],
    [[{ name: 'a', url: 'x' }], {}, 'calls[0].url: is not a field here'],
    [[{ name: 'a', work: '50ms', workP99: '10ms' }], {}, 'must be at least the median'],
    [nested(5000), {}, 'at most 32 deep'],
    [nested(5, { retry: { attempts: 10 } }), {}, 'the limit is 10,000 calls'],
    [[{ name: 'a', copies: 1000 }], { requests: 100_000 }, 'at most 10,000 requests'],
  ])('is refused (%#)', (calls, rest, message) => expect(() => run(calls, rest)).toThrow(message));
});

it('ends every call of any chain within the stated bound, and never hides a missing answer', () => {
  for (const json of chains(500)) {
    const { attempts, design } = traceOf(kind, json).request;
    expect(attempts.length - 1).toBeLessThanOrEqual(design.mostCalls);
    for (const { startMs, exitMs, status, calls, hop } of attempts) {
      expect(exitMs).toBeGreaterThanOrEqual(startMs);
      if (status === 'ok')
        expect(calls.filter((call) => call.status === 'ok')).toHaveLength(hop.callees.length);
    }
  }
});
