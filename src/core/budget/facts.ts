import { greatest, group, sum } from 'd3-array';
import type { Facts } from '../kind';
import { lastHop } from './design';
import {
  effectsOf,
  elapsedMs,
  inStartOrder,
  outcomeOf,
  receivedMs,
  remainingOnExitMs,
  wastedMs,
  workMs,
} from './measures';
import type { Request } from './request';
import { review } from './review';
import type { Summary } from './summary';
import type { BudgetTrace, DesignTrace } from './trace';

export function requestTotals(request: Request) {
  const { design, attempts } = request;
  const last = lastHop(design);
  return {
    outcome: outcomeOf(request),
    elapsedMs: elapsedMs(request),
    /** When the last hop stopped, which may be long after the client left. */
    quietMs: attempts.reduce((latestMs, { exitMs }) => Math.max(latestMs, exitMs!), 0),
    workMs: sum(attempts, (attempt) => workMs(attempt)),
    wastedMs: sum(attempts, (attempt) => wastedMs(request, attempt)),
    calls: attempts.length - 1,
    lastHopCalls: attempts.filter(({ hop }) => hop === last).length,
    effects: effectsOf(attempts),
  };
}

export function summaryTotals({ request, summary }: DesignTrace) {
  const { requests, outcomes, latency, hops } = summary;
  return {
    requests,
    successRate: outcomes.ok / requests,
    partialRate: outcomes.partial / requests,
    answeredRate: (outcomes.ok + outcomes.partial) / requests,
    p50Ms: latency.p50,
    p99Ms: latency.p99,
    meanWastedMs: summary.wastedMs / requests,
    lastHopLoad: hops[lastHop(request.design).index - 1].calls / requests,
    repeatedEffects: summary.repeatedEffects,
    hungriestHop: hungriest(summary).hop.id,
  };
}

/** The hop that spends the most time itself, as opposed to waiting for its callees. */
const hungriest = ({ hops }: Summary) =>
  greatest(hops, ({ ownMs, hop }) => ownMs / (hop.caller!.parallel ? hop.copies : 1))!;

function designFacts(trace: DesignTrace) {
  const { request, summary } = trace;
  const byHop = group(inStartOrder(request), ({ hop }) => hop);
  const shortfall = outcomeOf(request) === 'partial' ? request.attempts[0].shortfall : undefined;
  const hops = summary.hops.map(({ hop, calls, exceeded }) => {
    const attempts = byHop.get(hop) ?? [];
    const first = attempts.at(0);
    const facts = {
      calls: attempts.length,
      receivedMs: first ? receivedMs(first) : null,
      remainingMs: first ? remainingOnExitMs(first) : null,
      startMs: first?.startMs ?? null,
      exitMs: attempts.at(-1)?.exitMs ?? null,
      status: attempts.at(-1)?.status ?? 'not-called',
      reason: attempts.at(-1)?.reason ?? null,
      wastedMs: sum(attempts, (attempt) => wastedMs(request, attempt)),
      effects: effectsOf(attempts),
      load: calls / summary.requests,
      exceeded: sum(Object.values(exceeded)),
    };
    return [hop.id, facts] as const;
  });
  return {
    ...requestTotals(request),
    ...summaryTotals(trace),
    budgetMs: request.design.budgetMs,
    propagation: request.design.propagation,
    policy: shortfall?.policy ?? null,
    arrived: shortfall?.arrived ?? null,
    hops: Object.fromEntries(hops),
  };
}

export function factsOf(trace: BudgetTrace): Facts {
  return {
    ...designFacts(trace),
    baseline: trace.baseline ? designFacts(trace.baseline) : null,
    get faults() {
      return [...new Set(review(trace.scenario).map(({ fault }) => fault))];
    },
    get faultCount() {
      return review(trace.scenario).length;
    },
  };
}
