import * as z from 'zod/mini';
import { LIMITS as BUDGET_LIMITS } from '../budget/schema';
import { settingsSchema as joinSchema, type JoinJson, type JoinScenario } from '../join/scenario';
import { duration, header, positiveDuration, time } from '../schema';
import { commonShapes, eventFields, type Scenario as WindowsScenario } from '../streaming';
import { settingsSchema as windowsSchema, type WindowsJson } from '../windows/scenario/schema';

const withinADay = z.refine<number>((ms) => ms <= BUDGET_LIMITS.durationMs, 'must be at most 24h.');
const span = () => z.prefault(duration().check(withinADay), '0s');

const request = z.strictObject({
  at: time(),
  deadline: positiveDuration().check(withinADay),
  key: eventFields.key,
  network: span(),
  attempts: z.prefault(z.int().check(z.gte(1), z.lte(BUDGET_LIMITS.attempts)), 1),
  backoff: span(),
  idempotent: z.prefault(z.boolean(), true),
});

const server = z.strictObject({
  wait: z.prefault(z.boolean(), true),
  margin: span(),
  fallback: z.prefault(z.enum(['fail', 'last-closed', 'partial']), 'fail'),
  freshnessMargin: z.optional(duration()),
});

const own = { ...header('query'), request, server: z.prefault(server, {}) };

// "The latest window to have ended" needs a fixed grid.
const window = z.discriminatedUnion('type', [commonShapes[0], commonShapes[1]]);
const { maxDelay, allowedLateness, partitions, latePolicy, aggregate, stream, events } = windowsSchema.shape;

export const overWindows = z.strictObject({
  ...own,
  window,
  maxDelay,
  allowedLateness,
  partitions,
  latePolicy,
  aggregate,
  stream,
  events,
});

export const overJoin = z.strictObject({
  ...own,
  join: z.discriminatedUnion('type', [z.strictObject({ type: z.literal('window'), window })]),
  names: joinSchema.shape.names,
  maxDelay: joinSchema.shape.maxDelay,
  allowedLateness,
  partitioning: joinSchema.shape.partitioning,
  events,
});

export type QueryJson = (Omit<WindowsJson, 'kind'> | Omit<JoinJson, 'kind'>) & {
  kind: 'query';
  request: z.input<typeof request>;
  server?: z.input<typeof server>;
};

export interface QueryScenario {
  request: z.output<typeof request>;
  server: z.output<typeof server>;
  source: { windows: WindowsScenario } | { join: JoinScenario };
}
