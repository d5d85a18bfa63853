import * as z from 'zod/mini';
import { endSchema, eventSchema } from '../join/scenario';
import type { Report } from '../kind';
import { stepSchemas } from '../windows/scenario';
import { booksOf } from './exchange';
import { responseJson } from './respond';
import { reviewOf } from './review';
import { overJoin, overWindows } from './scenario';
import { tablesOf } from './tables';
import type { QueryTrace } from './trace';

export default {
  schema: z.union([
    z.extend(overWindows, { events: z.optional(z.array(z.union(stepSchemas))) }),
    z.extend(overJoin, { events: z.optional(z.array(z.union([eventSchema, endSchema]))) }),
  ]),
  result: (trace) => ({
    outcome: trace.outcome,
    responses: trace.attempts.map(({ sentMs, inTime, response }) => ({
      sentMs,
      inTime,
      ...responseJson(response),
    })),
    booked: booksOf(trace).booked,
  }),
  tables: tablesOf,
  review: reviewOf,
} satisfies Report<QueryTrace>;
