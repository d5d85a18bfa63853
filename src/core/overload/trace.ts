import type { RequestLog } from './request-log';
import type { Scenario } from './scenario';
import { seriesOf, type Series } from './series';
import { simulate } from './simulate';
import { totalsOf, type Totals } from './totals';

export interface Trace extends RequestLog {
  scenario: Scenario;
  totals: Totals;
  series: Series;
}

export function* run(scenario: Scenario): Generator<number, Trace, void> {
  const log = yield* simulate(scenario);
  return { ...log, scenario, totals: totalsOf(scenario, log), series: seriesOf(scenario, log) };
}
