import type { Kind } from '../kind';
import { factsOf } from './facts';
import { parseScenario, type Scenario } from './scenario';
import { runScenario, type BudgetTrace } from './trace';

export default { parse: parseScenario, run: runScenario, facts: factsOf } satisfies Kind<
  Scenario,
  BudgetTrace
>;
