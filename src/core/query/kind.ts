import { runJoin } from '../join/run';
import type { Kind } from '../kind';
import { runWindows } from '../streaming';
import { exchangeOf } from './exchange';
import { factsOf } from './facts';
import { parseQuery } from './parse';
import type { QueryScenario } from './scenario';
import { storeOf } from './store';
import type { QueryTrace } from './trace';

function* run(scenario: QueryScenario): Generator<number, QueryTrace, void> {
  const { request, server, source } = scenario;
  const joined = 'join' in source ? yield* runJoin(source.join) : undefined;
  const windowed = 'windows' in source ? yield* runWindows(source.windows) : joined!.windowed!;
  const setting = { request, server, store: storeOf(scenario, windowed, joined) };
  return { ...setting, ...exchangeOf(setting) };
}

export default { parse: parseQuery, run, facts: factsOf } satisfies Kind<QueryScenario, QueryTrace>;
