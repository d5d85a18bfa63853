import type { Kind } from '../kind';
import { factsOf } from './facts';
import { parseJoin } from './parse';
import { runJoin } from './run';
import type { JoinScenario } from './scenario';
import type { JoinTrace } from './trace';

export default { parse: parseJoin, run: runJoin, facts: factsOf } satisfies Kind<JoinScenario, JoinTrace>;
