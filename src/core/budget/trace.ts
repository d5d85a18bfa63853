import type { Design } from './design';
import type { Request } from './request';
import type { Scenario } from './scenario';
import { simulate } from './simulate';
import { summarise, type Summary } from './summary';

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
  const { baseline, seed, requests, show } = scenario;
  const parts = baseline ? 2 : 1;

  function* run(design: Design, part: number): Generator<number, DesignTrace, void> {
    const summarising = summarise(design, seed, requests);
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
