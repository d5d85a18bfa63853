import * as z from 'zod/mini';
import { duration, header, positiveDuration, signedDuration } from '../schema';

export const LIMITS = {
  hops: 500,
  depth: 32,
  copies: 1000,
  attempts: 20,
  /** Retries, hedges and copies multiplied out, in the worst case. */
  callsPerRequest: 10_000,
  requests: 100_000,
  callsInAll: 10_000_000,
  durationMs: 86_400_000,
};

export const PROPAGATIONS = ['timeout', 'remaining', 'deadline'] as const;
export const RELATIVE_HEADERS = ['grpc-timeout', 'X-Client-Timeout-Ms'] as const;
export const CANCEL_HABITS = ['propagate', 'stop', 'swallow', 'ignore'] as const;
/** How an attempt can fail, as its caller sees it. */
export const FAILURES = ['error', 'timeout', 'deadline-exceeded'] as const;
export const POLICIES = ['hard-fail', 'best-effort', 'checkpoint', 'degraded'] as const;

const withinADay = z.refine<number>((ms) => Math.abs(ms) <= LIMITS.durationMs, 'must be at most 24h.');
const span = () => z.optional(duration().check(withinADay));
const limit = () => z.optional(positiveDuration().check(withinADay));
const count = (least: number, most: number) => z.optional(z.int().check(z.gte(least), z.lte(most)));
const flag = () => z.optional(z.boolean());
const label = () => z.string().check(z.trim(), z.minLength(1), z.maxLength(60));

const hopFields = {
  name: label(),
  copies: count(1, LIMITS.copies),
  network: span(),
  networkP99: span(),
  queue: span(),
  queueP99: span(),
  sleep: span(),
  work: span(),
  workP99: span(),
  workBefore: span(),
  workAfter: span(),
  margin: span(),
  minBudget: span(),
  timeout: limit(),
  wireTimeout: limit(),
  delta: span(),
  skew: z.optional(signedDuration().check(withinADay)),
  failureRate: z.optional(z.number().check(z.gte(0), z.lte(1))),
  failFirst: count(0, LIMITS.attempts),
  retry: z.optional(
    z.strictObject({
      attempts: count(1, LIMITS.attempts),
      backoff: span(),
      jitter: flag(),
      deadlineAware: flag(),
      giveUpEarly: flag(),
      on: z.optional(z.array(z.enum(FAILURES))),
    }),
  ),
  hedgeAfter: limit(),
  onCancel: z.optional(z.enum(CANCEL_HABITS)),
  effect: z.optional(label()),
  idempotencyKey: flag(),
  parallel: flag(),
  shardBudget: limit(),
  onTimeout: z.optional(z.enum(POLICIES)),
  fallback: span(),
};

type OwnFields = z.ZodMiniObject<typeof hopFields>;
export type HopJson = z.input<OwnFields> & { calls?: HopJson[] };
export type HopFields = z.output<OwnFields> & { calls?: HopFields[] };

const hopSchema: z.ZodMiniType<HopFields, HopJson> = z.strictObject({
  ...hopFields,
  calls: z.optional(z.array(z.lazy(() => hopSchema))),
});

const designFields = {
  budget: positiveDuration().check(withinADay),
  propagation: z.optional(z.enum(PROPAGATIONS)),
  header: z.optional(z.enum(RELATIVE_HEADERS)),
  cancelAt: limit(),
  parallel: flag(),
  calls: z.array(hopSchema).check(z.minLength(1)),
};

export const DESIGN_FIELDS = Object.keys(designFields) as (keyof typeof designFields)[];

export const scenarioSchema = z.strictObject({
  ...header('budget'),
  ...designFields,
  seed: count(0, 2 ** 32 - 1),
  requests: count(1, LIMITS.requests),
  show: count(1, LIMITS.requests),
  typical: flag(),
  baseline: z.optional(z.partial(z.strictObject({ title: label(), ...designFields }))),
});

export type BudgetJson = z.input<typeof scenarioSchema>;
export type DesignFields = z.output<z.ZodMiniObject<typeof designFields>>;
export type Propagation = (typeof PROPAGATIONS)[number];
export type CancelHabit = (typeof CANCEL_HABITS)[number];
export type Failure = (typeof FAILURES)[number];
export type Policy = (typeof POLICIES)[number];
