import type { Kind } from '../kind';
import { capacityPerSecond, parse, type Scenario } from './scenario';
import { affordableSeeds, overSeeds } from './seeds';
import { successLatencyMs } from './totals';
import { run, type Trace } from './trace';

const SEEDS_FOR_A_MEAN = 10;

export default {
  parse,
  run,
  facts: (trace) => ({
    ...trace.totals,
    capacity: capacityPerSecond(trace.scenario),
    get medianMs() {
      return successLatencyMs(trace, 0.5);
    },
    get p99Ms() {
      return successLatencyMs(trace, 0.99);
    },
    get meanAvailability() {
      return overSeeds(trace.scenario, affordableSeeds(trace.scenario, SEEDS_FOR_A_MEAN)).mean;
    },
  }),
} satisfies Kind<Scenario, Trace>;
