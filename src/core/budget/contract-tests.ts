import { valueAt, withValue } from '../json';
import type { Contract } from '../kind';
import { writeDuration } from '../time';
import { lastHop, type Design } from './design';
import { requestTotals } from './facts';
import { isFanOut } from './review';
import { parseScenario } from './scenario';
import { LIMITS, type BudgetJson, type HopJson } from './schema';
import { simulate } from './simulate';

const runOnce = (json: BudgetJson) => simulate(parseScenario(json).design, 0, 1);
const withBudget = (json: BudgetJson, ms: number) => ({ ...json, budget: writeDuration(Math.max(1, ms)) });

/** The largest budget that is too small for a complete answer. None if no budget is, or every one. */
function boundaryMs(json: BudgetJson): number | undefined {
  const isEnough = (ms: number) => requestTotals(runOnce(withBudget(json, ms))).outcome === 'ok';
  let [short, enough] = [1, LIMITS.durationMs];
  if (isEnough(short) || !isEnough(enough)) return undefined;
  while (enough - short > 1) {
    const middle = Math.floor((short + enough) / 2);
    if (isEnough(middle)) enough = middle;
    else short = middle;
  }
  return short;
}

function withStuckCallee(json: BudgetJson, design: Design) {
  const fanOut = design.hops.find(isFanOut);
  const { path, copies } = fanOut?.callees.at(-1) ?? lastHop(design);
  const callsPath = path.slice(0, -1);
  const calls = valueAt(json, callsPath) as HopJson[];
  const place = Number(path.at(-1));
  const { workP99, copies: _, ...one } = calls[place];
  const stuck = { ...one, work: writeDuration(Math.min(2 * design.budgetMs, LIMITS.durationMs)) };
  // One copy is split off, unless a further hop would pass the chain's limit.
  const splits = copies > 1 && 2 * design.hops.length <= LIMITS.hops;
  const changed = splits ? [{ ...one, copies: copies - 1 }, stuck] : [{ ...stuck, copies }];
  const name = fanOut ? 'Partial fan-out: the last shard is stuck' : 'The last hop is stuck';
  return [name, withValue(json, callsPath, calls.toSpliced(place, 1, ...changed))] as const;
}

/** Scenarios on a typical day, each with what this design does in it. */
export function contractTests(json: BudgetJson, design: Design): Contract['json']['tests'] {
  const { baseline, requests, show, cancelAt, ...rest } = json;
  const typical = { ...rest, typical: true };
  const usual = runOnce(typical);
  const boundary = boundaryMs(typical);
  const first = design.hops[1];
  const wayInMs = first.network.medianMs + first.queue.medianMs;
  const cases: (readonly [string, BudgetJson])[] = [
    ['A typical request', typical],
    ...(boundary === undefined
      ? []
      : ([
          ['Exactly at the boundary', withBudget(typical, boundary)],
          ['One millisecond inside the boundary', withBudget(typical, boundary + 1)],
        ] as const)),
    [
      'Expired on entry',
      wayInMs > 0
        ? withBudget(typical, Math.min(first.workBeforeMs + wayInMs, LIMITS.durationMs))
        : withValue(
            withValue(typical, [...first.path, 'queue'], json.budget),
            [...first.path, 'queueP99'],
            undefined,
          ),
    ],
    [
      'Cancelled mid-flight',
      { ...typical, cancelAt: writeDuration(Math.max(1, Math.floor(requestTotals(usual).elapsedMs / 2))) },
    ],
    withStuckCallee(typical, design),
  ];
  return cases.map(([name, scenario]) => {
    const { outcome, elapsedMs, wastedMs, calls, effects } = requestTotals(runOnce(scenario));
    return { name, scenario, expect: { outcome, elapsedMs, wastedMs, calls, effects } };
  });
}
