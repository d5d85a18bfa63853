import * as z from 'zod/mini';
import { header, positiveDuration, time } from '../schema';

export const LIMITS = { sources: 20, projections: 20, steps: 50_000, queries: 1_000 };

export const LATENESS = ['clock_lag', 'publication_delay', 'availability_boundary'] as const;
export const GATES = ['terminal_proof', 'capture_boundary'] as const;
export const TIME_MODES = ['event_time', 'ingestion_time'] as const;
export const WINNERS = ['offset', 'ingested', 'event', 'none'] as const;

const name = z.string().check(z.minLength(1), z.maxLength(40));

const source = z.strictObject({
  id: name,
  lateness: z.enum(LATENESS),
  gate: z.enum(GATES),
  boundary: z.optional(time()),
});

const projection = z.strictObject({
  id: name,
  source: name,
  timeMode: z.enum(TIME_MODES),
  bucket: z.optional(positiveDuration()),
  winner: z.enum(WINNERS),
});

const write = z.strictObject({
  at: time(),
  op: z.literal('write'),
  source: name,
  partition: z.optional(name),
  id: name,
  offset: z.int().check(z.minimum(0)),
  time: time(),
});
const prove = z.strictObject({ at: time(), op: z.literal('prove'), source: name, partition: name });
const query = z.strictObject({ at: time(), op: z.literal('query'), source: name, from: time() });

export const schema = z.strictObject({
  ...header('contract'),
  sources: z.array(source).check(z.minLength(1)),
  projections: z.optional(z.array(projection)),
  steps: z.array(z.discriminatedUnion('op', [write, prove, query])),
});

export type ContractJson = z.input<typeof schema>;
export type StepJson = ContractJson['steps'][number];
