import { valueAt } from '../json';
import { refuse, type Path } from '../problem';
import { parseWith } from '../schema';
import { counted } from '../words';
import { designOf, type Design } from './design';
import { LIMITS, scenarioSchema } from './schema';

export interface Scenario {
  design: Design;
  /** The same chain on a day with median latencies and no failures. */
  typical: Design;
  baseline: { title: string; design: Design } | undefined;
  seed: number;
  requests: number;
  /** Which request, from 1, is stepped through. It is always one of those that are summarised. */
  show: number;
}

/** Runs before the schema, which would otherwise recurse through a tree of any size. */
function checkSize(json: unknown, under: Path) {
  let hops = 0;
  const visit = (owner: unknown, depth: number) => {
    const calls = valueAt(owner, ['calls']);
    if (!Array.isArray(calls) || calls.length === 0) return;
    hops += calls.length;
    if (hops > LIMITS.hops)
      refuse([...under, 'calls'], `a chain has at most ${LIMITS.hops} hops. Remove some, or use "copies".`);
    if (depth === LIMITS.depth)
      refuse([...under, 'calls'], `calls nest at most ${LIMITS.depth} deep. Remove a level.`);
    for (const call of calls) visit(call, depth + 1);
  };
  visit(valueAt(json, under), 0);
}

export function parseScenario(json: unknown): Scenario {
  checkSize(json, []);
  checkSize(json, ['baseline']);
  const fields = parseWith(scenarioSchema, json);
  const { seed = 1, requests = 1, show = 1, typical = false } = fields;
  const design = designOf(fields, [], typical);
  const baseline = fields.baseline && {
    title: fields.baseline.title ?? 'Baseline',
    design: designOf({ ...fields, ...fields.baseline }, ['baseline'], typical),
  };
  const mostCalls = Math.max(design.mostCalls, baseline?.design.mostCalls ?? 0);
  if (mostCalls * requests > LIMITS.callsInAll) {
    refuse(
      ['requests'],
      `one request can make ${counted(mostCalls, 'call')}, and a run is limited to ${counted(LIMITS.callsInAll, 'call')}. ` +
        `Ask for at most ${counted(Math.floor(LIMITS.callsInAll / mostCalls), 'request')}.`,
    );
  }
  return {
    design,
    typical: designOf(fields, [], true),
    baseline,
    seed,
    requests,
    show: requests > 1 ? Math.min(show, requests) : show,
  };
}
