import * as z from 'zod/mini';
import type { Report } from '../kind';
import { contractOf } from './contract';
import { resultOf } from './result';
import { reviewOf } from './review';
import { settingsSchema, stepSchemas } from './scenario';
import { tablesOf } from './tables';
import type { Trace } from './trace';

export default {
  schema: z.extend(settingsSchema, { events: z.optional(z.array(z.union(stepSchemas))) }),
  result: resultOf,
  tables: tablesOf,
  review: reviewOf,
  contract: contractOf,
} satisfies Report<Trace>;
