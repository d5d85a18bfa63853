import * as z from 'zod/mini';
import { STATUSES } from '../core/budget/request';

export const REAL_RUN_LIMITS = {
  durationMs: 10_000,
  /** In the worst case, with every retry and hedge used. */
  calls: 100,
  atOncePerLab: 3,
  rate: { perSecond: 0.5, burst: 30 },
  /** Over all labs. */
  callsAtOnce: 3000,
};

/** Under a lab's address. PUT a scenario here to host it, POST one to host and run it, or GET `/NAME`. */
export const HOPS_PATH = '/api/hops';

export const measuredRun = z.object({
  outcome: z.enum(STATUSES),
  elapsedMs: z.number(),
  hops: z.array(
    z.object({
      /** The same as that of the simulated attempt. */
      key: z.number(),
      name: z.string(),
      startMs: z.number(),
      exitMs: z.number(),
      receivedMs: z.number(),
      status: z.enum(STATUSES),
      /** The deadline header as it arrived. */
      header: z.optional(z.string()),
    }),
  ),
});

export type MeasuredRun = z.infer<typeof measuredRun>;
