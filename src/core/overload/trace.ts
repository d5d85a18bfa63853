import type { Ledger } from './ledger';
import type { Scenario } from './scenario';
import { seriesOf, type Series } from './series';
import { simulate } from './simulate';
import { totalsOf, type Totals } from './totals';

export interface Trace extends Ledger {
  scenario: Scenario;
  totals: Totals;
  series: Series;
}

export function* run(scenario: Scenario): Generator<number, Trace, void> {
  const ledger = yield* simulate(scenario);
  return { ...ledger, scenario, totals: totalsOf(scenario, ledger), series: seriesOf(scenario, ledger) };
}
