import type { Kind } from '../kind';
import { runWindows, type Scenario, type Trace } from '../streaming';
import { factsOf } from './facts';
import { parseWindows } from './scenario/parse';

export default {
  parse: parseWindows,
  run: (scenario) => runWindows(scenario),
  facts: factsOf,
} satisfies Kind<Scenario, Trace>;
