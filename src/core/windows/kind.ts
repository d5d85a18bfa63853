import type { Kind } from '../kind';
import { factsOf } from './facts';
import { parseWindows } from './parse';
import { runWindows } from './run/run';
import type { Scenario } from './scenario';
import type { Trace } from './trace';

export default {
  parse: parseWindows,
  run: (scenario) => runWindows(scenario),
  facts: factsOf,
} satisfies Kind<Scenario, Trace>;
