import * as z from 'zod/mini';
import { refuse } from '../problem';
import { duration, header, parseWith, positiveDuration } from '../schema';
import { counted } from '../words';

export const MOST_REQUESTS = 5_000_000;
export const MOST_WORKERS = 10_000;
const LONGEST_MS = 86_400_000;

const whole = (least: number, most: number) => z.int().check(z.gte(least), z.lte(most));
const share = () => z.number().check(z.gte(0), z.lte(1));
const perSecond = z.number().check(z.gt(0), z.lte(1_000_000));

const load = z.discriminatedUnion('arrivals', [
  z.strictObject({ arrivals: z.enum(['poisson', 'even']), perSecond }),
  z.strictObject({
    arrivals: z.literal('closed'),
    clients: whole(1, 100_000),
    pause: z.prefault(positiveDuration(), '100ms'),
  }),
]);

const server = z.strictObject({
  workers: z._default(whole(1, MOST_WORKERS), 1),
  work: positiveDuration(),
  spread: z.prefault(duration(), '0s'),
  slowShare: z._default(share(), 0),
  slowWork: z.prefault(positiveDuration(), '1s'),
  queueLimit: z.optional(whole(0, MOST_REQUESTS)),
  order: z._default(z.enum(['fifo', 'lifo']), 'fifo'),
  expired: z._default(z.enum(['serve', 'drop', 'abort']), 'serve'),
  codel: z.optional(
    z.strictObject({
      target: z.prefault(positiveDuration(), '50ms'),
      interval: z.prefault(positiveDuration(), '500ms'),
    }),
  ),
});

const client = z.strictObject({
  timeout: positiveDuration(),
  attempts: z._default(whole(1, 100), 1),
  backoff: z.optional(
    z.strictObject({
      base: z.prefault(positiveDuration(), '1s'),
      cap: z.prefault(positiveDuration(), '10s'),
    }),
  ),
  retryBudget: z.optional(
    z.strictObject({ tokens: z._default(whole(1, 1_000_000), 10), perCall: z._default(share(), 0.1) }),
  ),
  breaker: z.optional(
    z.strictObject({
      failures: z._default(whole(1, 10_000), 10),
      window: z._default(whole(1, 10_000), 20),
      openFor: z.prefault(positiveDuration(), '5s'),
    }),
  ),
  hedge: z.optional(z.strictObject({ after: z.prefault(positiveDuration(), '200ms') })),
});

export const schema = z.strictObject({
  ...header('overload'),
  seed: z._default(whole(0, 2 ** 32), 1),
  duration: positiveDuration(),
  measureFrom: z.prefault(duration(), '0s'),
  load,
  server,
  stalls: z._default(
    z.array(z.strictObject({ from: duration(), for: duration() })).check(z.maxLength(100)),
    [],
  ),
  client,
});

export type OverloadJson = z.input<typeof schema>;
/** Every duration here is in milliseconds. */
export type Scenario = z.output<typeof schema>;

export const meanWorkMs = ({ server }: Scenario) =>
  server.work * (1 - server.slowShare) + server.slowWork * server.slowShare;

export const capacityPerSecond = (scenario: Scenario) =>
  (scenario.server.workers * 1000) / meanWorkMs(scenario);

/** The calls expected of an open load, or the most that looping clients could make. */
export function callsAtMost(scenario: Scenario): number {
  const { load, server, client, duration } = scenario;
  if (load.arrivals !== 'closed') return (load.perSecond * duration) / 1000;
  const quickestFailureMs = Math.min(
    client.timeout,
    server.queueLimit !== undefined || client.breaker ? load.pause : Infinity,
    server.codel ? Math.min(server.codel.target, server.codel.interval) : Infinity,
  );
  const servedPerMs = Math.min(load.clients, server.workers) / meanWorkMs(scenario);
  return load.clients + duration * (servedPerMs + load.clients / quickestFailureMs);
}

export const requestsAtMost = (scenario: Scenario) =>
  Math.ceil(callsAtMost(scenario)) * (scenario.client.attempts + (scenario.client.hedge ? 1 : 0));

export function parse(json: unknown): Scenario {
  const scenario = parseWith(schema, json);
  const { server, client } = scenario;
  if (scenario.duration > LONGEST_MS) refuse(['duration'], 'must be at most 24h.');
  if (scenario.measureFrom >= scenario.duration)
    refuse(['measureFrom'], 'must be less than "duration", or no call would be measured.');
  if (server.spread >= server.work)
    refuse(['server', 'spread'], 'must be less than "work", or a request could take no time.');
  if (client.breaker && client.breaker.failures > client.breaker.window)
    refuse(['client', 'breaker', 'failures'], 'must be at most "window", or the breaker could never open.');
  const most = requestsAtMost(scenario);
  if (most > MOST_REQUESTS) {
    refuse(
      ['duration'],
      `With retries and hedges this run could send ${counted(most, 'request')}, and the limit is ` +
        `${counted(MOST_REQUESTS, 'request')}. Shorten it, or lower the load or the attempts.`,
    );
  }
  return scenario;
}
