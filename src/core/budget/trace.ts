import { sum } from 'd3-array';
import type { Design } from './design';
import type { Request } from './request';
import type { Scenario } from './scenario';
import { simulate } from './simulate';
import { summarise, type Summary } from './summary';

/** A summary of more calls than this is too much to share a frame with drawing. */
const CALLS_IN_A_FRAME = 5000;

export interface DesignTrace {
  /** The request that is stepped through. */
  request: Request;
  summary: Summary;
}

export interface BudgetTrace extends DesignTrace {
  scenario: Scenario;
  baseline: (DesignTrace & { title: string }) | undefined;
}

export function* runScenario(scenario: Scenario): Generator<number, BudgetTrace, void> {
  const { baseline, seed, show } = scenario;
  const parts = baseline ? 2 : 1;

  function* run(design: Design, part: number): Generator<number, DesignTrace, void> {
    const summarising = summarise(design, scenario);
    for (;;) {
      const step = summarising.next();
      if (step.done) return { request: simulate(design, seed, show), summary: step.value };
      yield (part + step.value) / parts;
    }
  }

  return {
    scenario,
    ...(yield* run(scenario.design, 0)),
    baseline: baseline && { title: baseline.title, ...(yield* run(baseline.design, 1)) },
  };
}

/** The new request beside the last summary, if that was a long one and is about the same hops. */
export function sketchOf(scenario: Scenario, last: BudgetTrace): BudgetTrace | undefined {
  const { design, baseline, seed, requests, show } = scenario;
  if (requests !== last.summary.requests || sum(last.summary.hops, ({ calls }) => calls) <= CALLS_IN_A_FRAME)
    return undefined;

  function carried({ hops }: Design, summary: Summary | undefined) {
    if (summary?.hops.length !== hops.length - 1) return undefined;
    if (summary.hops.some(({ hop }) => hop.id !== hops[hop.index].id)) return undefined;
    return { ...summary, hops: summary.hops.map((tally) => ({ ...tally, hop: hops[tally.hop.index] })) };
  }

  const summary = carried(design, last.summary);
  if (!summary) return undefined;
  const own = { scenario, request: simulate(design, seed, show), summary, baseline: undefined };
  if (!baseline) return own;
  const other = carried(baseline.design, last.baseline?.summary);
  const request = simulate(baseline.design, seed, show);
  return other && { ...own, baseline: { title: baseline.title, request, summary: other } };
}
