import * as z from 'zod/mini';
import type { Report } from '../kind';
import { readersAt, stepSchemas, type Trace } from '../streaming';
import { contractOf } from './contract/contract';
import { resultOf } from './output/result';
import { tablesOf } from './output/tables';
import { reviewOf } from './review/review';
import { settingsSchema } from './scenario/schema';
import { noRowJson, whyNoRow } from './why/no-row';
import { replacingText } from './why/row';

export default {
  schema: z.extend(settingsSchema, { events: z.optional(z.array(z.union(stepSchemas))) }),
  result: resultOf,
  reasons: (trace) => ({
    noRow: noRowJson(trace),
    ...(replacingText(trace) && { totals: readersAt(trace) }),
  }),
  tables: tablesOf,
  review: reviewOf,
  remarks: (trace) =>
    [
      trace.rows.length === 0 && `No row has come out. ${whyNoRow(trace).sentence}`,
      replacingText(trace),
    ].flatMap((remark) => remark || []),
  contract: contractOf,
} satisfies Report<Trace>;
