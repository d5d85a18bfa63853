import * as z from 'zod/mini';
import type { Report } from '../kind';
import { contractOf } from './contract';
import { resultOf } from './result';
import { reviewOf } from './review';
import { settingsSchema, stepSchemas } from './scenario';
import { tablesOf } from './tables';
import { readersAt } from './totals';
import type { Trace } from './trace';
import { noRowJson } from './why-no-row';
import { replacingText } from './why-row';

export default {
  schema: z.extend(settingsSchema, { events: z.optional(z.array(z.union(stepSchemas))) }),
  result: resultOf,
  reasons: (trace) => ({
    noRow: noRowJson(trace),
    ...(replacingText(trace) && { totals: readersAt(trace) }),
  }),
  tables: tablesOf,
  review: reviewOf,
  contract: contractOf,
} satisfies Report<Trace>;
