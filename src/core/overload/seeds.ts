import { extent, mean, quantile } from 'd3-array';
import { finish } from '../kind';
import { requestsAtMost, type Scenario } from './scenario';
import { simulate } from './simulate';
import { totalsOf } from './totals';

const REQUESTS_TO_SPEND = 2_000_000;

/** As many of the seeds wanted as a run of this size can afford. */
export const affordableSeeds = (scenario: Scenario, wanted: number) =>
  Math.max(1, Math.min(wanted, Math.floor(REQUESTS_TO_SPEND / requestsAtMost(scenario))));

/** Runs a scenario under the seeds 1 to `runs`, and says how the results were spread. */
export function overSeeds(scenario: Scenario, runs: number) {
  const totals = Array.from({ length: runs }, (_, index) => {
    const reseeded = { ...scenario, seed: index + 1 };
    return totalsOf(reseeded, finish(simulate(reseeded)));
  });
  const shares = totals.map((each) => each.availability);
  const [worst, best] = extent(shares) as [number, number];
  return {
    runs,
    mean: mean(shares)!,
    p5: quantile(shares, 0.05)!,
    p95: quantile(shares, 0.95)!,
    worst,
    best,
    recovered: totals.filter((each) => each.recovered).length,
    /** The mean among the runs that recovered. */
    recoveryMs: mean(totals, (each) => each.recoveryMs) ?? null,
  };
}
