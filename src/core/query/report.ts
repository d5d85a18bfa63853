import * as z from 'zod/mini';
import { endSchema, eventSchema, SIDES } from '../join/scenario';
import type { Report } from '../kind';
import { finiteOrNull } from '../windows/rows';
import { stepSchemas } from '../windows/scenario';
import { standingBy } from './cause';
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
  reasons: (trace) => {
    const standing = standingBy(trace, trace.attempts.at(-1)!.response.servedMs);
    const laneOf = (lane: number) => (trace.store.joined ? { side: SIDES[lane] } : { partition: lane });
    const heldBy = (standing.type === 'held' ? standing.holders : []).map(
      ({ lane, watermarkMs, needsMs }) => ({
        ...laneOf(lane),
        watermarkMs: finiteOrNull(watermarkMs),
        needsMs,
      }),
    );
    return { heldBy };
  },
  tables: tablesOf,
  review: reviewOf,
} satisfies Report<QueryTrace>;
