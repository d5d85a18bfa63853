import fc from 'fast-check';

const ms = (most: number) => fc.integer({ min: 1, max: most }).map((value) => `${value}ms`);
/** The first field, and each other one half of the time. */
const some = (fields) =>
  fc
    .tuple(fc.record(fields), fc.subarray(Object.keys(fields).slice(1)))
    .map(([values, kept]) =>
      Object.fromEntries([Object.keys(fields)[0], ...kept].map((key) => [key, values[key]])),
    );

/** Short runs of one to three workers at 100 ms a job, under any load and any mix of defences. */
export const overloadScenarios = fc.record({
  version: fc.constant(1),
  kind: fc.constant('overload'),
  seed: fc.nat(),
  duration: fc.oneof(ms(3000), fc.constantFrom('8s', '15s')),
  load: fc.oneof(
    fc.record({ arrivals: fc.constantFrom('even', 'poisson'), perSecond: fc.integer({ min: 1, max: 60 }) }),
    fc.record({ arrivals: fc.constantFrom('even', 'poisson'), perSecond: fc.integer({ min: 6, max: 9 }) }),
    fc.record({ arrivals: fc.constant('closed'), clients: fc.integer({ min: 1, max: 8 }) }),
  ),
  stalls: fc.array(fc.record({ from: ms(2000), for: ms(2000) }), { maxLength: 2 }),
  server: some({
    work: fc.constant('100ms'),
    workers: fc.integer({ min: 1, max: 3 }),
    spread: ms(90),
    slowShare: fc.constantFrom(0.05, 0.2, 1),
    queueLimit: fc.nat(8),
    order: fc.constant('lifo'),
    expired: fc.constantFrom('drop', 'abort'),
    codel: fc.constantFrom({}, { target: '20ms', interval: '150ms' }),
  }),
  client: some({
    timeout: fc.constantFrom('100ms', '300ms', '1s', '10050ms'),
    attempts: fc.integer({ min: 1, max: 4 }),
    backoff: fc.constant({}),
    retryBudget: fc.constantFrom({ tokens: 2 }, { perCall: 0.9 }),
    breaker: fc.constantFrom({ failures: 2, window: 4, openFor: '200ms' }, {}),
    hedge: fc.record({ after: ms(400) }),
  }),
});
