import type { Kind } from '../kind';
import { factsOf } from './facts';
import { parseScenario, type Scenario } from './scenario';
import { runScenario, sketchOf, type BudgetTrace } from './trace';

export default { parse: parseScenario, run: runScenario, sketch: sketchOf, facts: factsOf } satisfies Kind<
  Scenario,
  BudgetTrace
>;
