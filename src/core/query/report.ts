import * as z from 'zod/mini';
import { endSchema, eventSchema, SIDES } from '../join/scenario';
import type { Report } from '../kind';
import { finiteOrNull, stepSchemas } from '../streaming';
import { standingBy } from './cause';
import { booksOf } from './exchange';
import { responseJson } from './respond';
import { reviewOf } from './review';
import { overJoin, overWindows } from './scenario';
import { tablesOf } from './tables';
import type { QueryTrace } from './trace';
import { heldText } from './why';

/** Why the wanted window had not fired by the last response, or null if it had. */
function noRowOf(trace: QueryTrace) {
  const standing = standingBy(trace, trace.attempts.at(-1)!.response.servedMs);
  if (standing.type === 'fired') return null;
  const heldBy = standing.holders.map(({ lane, watermarkMs, needsMs }) => ({
    ...(trace.store.joined ? { side: SIDES[lane] } : { partition: lane }),
    watermarkMs: finiteOrNull(watermarkMs),
    needsMs,
  }));
  return { why: heldText(trace, standing.holders).replaceAll('\u00a0', ' '), heldBy };
}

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
  reasons: (trace) => ({ noRow: noRowOf(trace) }),
  tables: tablesOf,
  review: reviewOf,
} satisfies Report<QueryTrace>;
