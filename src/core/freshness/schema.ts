import * as z from 'zod/mini';
import { duration, header, positiveDuration, signedDuration, time } from '../schema';

export const LIMITS = {
  nodes: 200,
  links: 2_000,
  stallsPerNode: 1_000,
  arrivals: 100_000,
  /** Nodes × arrivals. */
  rows: 2_000_000,
  /** A period or a delay: 366 days. Two hundred of them in a row still add up exactly. */
  spanMs: 366 * 86_400_000,
  /** The timestamps that one arrival may ask the graph about. */
  timestamps: 3_000,
};

const name = z.string().check(z.minLength(1), z.maxLength(40));
const withinYear = z.refine<number>((ms) => ms <= LIMITS.spanMs, 'must be at most 366d.');
const inputs = z.array(name).check(z.maxLength(LIMITS.nodes));
const grid = { every: positiveDuration().check(withinYear), phase: z.optional(signedDuration()) };
const holdUps = {
  delay: z.optional(duration().check(withinYear)),
  stalls: z.optional(
    z.array(z.strictObject({ from: time(), to: time() })).check(z.maxLength(LIMITS.stallsPerNode)),
  ),
  historyFrom: z.optional(time()),
};

const node = z.discriminatedUnion('type', [
  z.strictObject({ id: name, type: z.literal('source'), ...grid, ...holdUps }),
  z.strictObject({ id: name, type: z.enum(['view', 'index', 'join']), inputs, ...holdUps }),
  z.strictObject({ id: name, type: z.literal('refresh'), inputs, ...grid, ...holdUps }),
]);

export const arrivalList = z.array(time()).check(z.minLength(1), z.maxLength(LIMITS.arrivals));
export const arrivalSeries = z.strictObject({
  from: time(),
  every: positiveDuration(),
  count: z.int().check(z.minimum(1), z.maximum(LIMITS.arrivals)),
});

export const schema = z.strictObject({
  ...header('freshness'),
  nodes: z.array(node).check(z.minLength(1)),
  arrivals: z.union([arrivalList, arrivalSeries]),
});

export type FreshnessJson = z.input<typeof schema>;
export type NodeJson = z.input<typeof node>;
export type NodeType = NodeJson['type'];
