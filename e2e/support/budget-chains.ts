// Budget scenarios that use every field, for property tests. Times are multiples of 10 ms, so ties are common.
import fc from 'fast-check';

const ms = (least, most) => fc.integer({ min: least, max: most }).map((value) => `${value * 10}ms`);

/** A record that has each field once in `odds` times. */
const some = (odds, fields) =>
  fc
    .record(
      Object.fromEntries(
        Object.entries(fields).map(([key, value]) => [
          key,
          fc.oneof({ arbitrary: fc.constant(undefined), weight: odds - 1 }, { arbitrary: value, weight: 1 }),
        ]),
      ),
    )
    .map((record) => Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)));

const merged = (...parts) => fc.tuple(...parts).map((records) => Object.assign({}, ...records));

const hop = (depth, odds) =>
  merged(
    fc.record({
      name: fc.constantFrom('a', 'b', 'c', 'd', 'e'),
      calls: depth > 0 ? fc.array(hop(depth - 1, odds), { maxLength: 3 }) : fc.constant([]),
    }),
    some(2, { network: ms(0, 5), work: ms(0, 30), margin: ms(0, 10), parallel: fc.boolean() }),
    some(odds, {
      copies: fc.constantFrom(1, 2),
      queue: ms(0, 5),
      sleep: ms(0, 3),
      workBefore: ms(0, 15),
      workAfter: ms(0, 15),
      minBudget: ms(0, 30),
      timeout: ms(1, 50),
      wireTimeout: ms(1, 80),
      hedgeAfter: ms(1, 20),
      skew: ms(-30, 30),
      delta: ms(0, 5),
      shardBudget: ms(1, 50),
      fallback: ms(0, 15),
      failureRate: fc.constantFrom(0.3, 1),
      failFirst: fc.constantFrom(1, 2),
      effect: fc.constantFrom('payment', 'email'),
      idempotencyKey: fc.boolean(),
      onCancel: fc.constantFrom('propagate', 'stop', 'swallow', 'ignore'),
      onTimeout: fc.constantFrom('hard-fail', 'best-effort', 'checkpoint', 'degraded'),
      retry: merged(
        fc.record({ attempts: fc.constantFrom(2, 3) }),
        some(2, {
          backoff: ms(0, 20),
          jitter: fc.boolean(),
          deadlineAware: fc.boolean(),
          giveUpEarly: fc.boolean(),
          on: fc.subarray(['error', 'timeout', 'deadline-exceeded']),
        }),
      ),
    }),
    fc.oneof(
      { arbitrary: fc.constant({}), weight: odds },
      { arbitrary: fc.record({ work: ms(1, 10), workP99: ms(10, 80) }), weight: 1 },
    ),
  );

const chain = (odds) =>
  merged(
    fc.record({
      version: fc.constant(1),
      kind: fc.constant('budget'),
      budget: ms(1, 200),
      propagation: fc.constantFrom('timeout', 'remaining', 'deadline'),
      seed: fc.nat(1000),
      calls: fc.array(hop(2, odds), { minLength: 1, maxLength: 2 }),
    }),
    some(5, { cancelAt: ms(1, 100), parallel: fc.boolean() }),
  );

/** Always the same scenarios: some with many fields set, and some with few, where a request gets further. */
export const chains = (count, seed = 1) =>
  fc.sample(fc.noBias(fc.oneof(chain(3), chain(6), chain(12))), { numRuns: count, seed });
