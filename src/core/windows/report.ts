import * as z from 'zod/mini';
import type { Report } from '../kind';
import { resultOf } from './result';
import { settingsSchema, stepSchemas } from './scenario';
import { tablesOf } from './tables';
import type { Trace } from './trace';

export default {
  schema: z.extend(settingsSchema, { events: z.optional(z.array(z.union(stepSchemas))) }),
  result: resultOf,
  tables: tablesOf,
} satisfies Report<Trace>;
