import type { Design, Hop } from './design';
import { elapsedMs, outcomeOf, receivedMs, remainingOnExitMs, wastedMs, workMs } from './measures';
import { STATUSES, type Reason, type Request, type Status } from './request';
import type { Scenario } from './scenario';
import { simulate } from './simulate';
import { spreadOf, type Spread } from './spread';

export const RATIO_BUCKETS = 10;
export const LATENCY_BUCKETS = 40;
const CALLS_PER_SLICE = 4000;

export interface HopSummary {
  hop: Hop;
  calls: number;
  /** Time in its own queue, sleep and work, over all its calls. */
  ownMs: number;
  wastedMs: number;
  /** `deadline_ms_received`. None if it was never called. */
  received: Spread | undefined;
  /** `deadline_ms_remaining_on_exit`. */
  remaining: Spread | undefined;
  /** `deadline_exceeded_total`, by reason. */
  exceeded: Partial<Record<Reason, number>>;
  /** `budget_consumed_ratio`: calls in each tenth. The last also holds those that overran. */
  consumed: number[];
}

export interface Summary {
  requests: number;
  outcomes: Record<Status, number>;
  /** The number of the first request with each outcome, and of the slowest. */
  examples: Partial<Record<Status | 'slowest', number>>;
  latency: Spread;
  /** Requests in equal parts of the budget, by how long the user waited for each outcome. */
  latencyCounts: Record<Status, number[]>;
  workMs: number;
  wastedMs: number;
  repeatedEffects: number;
  /** In the order of `Design.hops`, without the client. */
  hops: HopSummary[];
}

const zeros = (length: number) => new Array<number>(length).fill(0);
/** It multiplies before it divides, so that a part on the edge of a bucket is not rounded into the one below. */
const bucketOf = (part: number, whole: number, buckets: number) =>
  part >= whole ? buckets - 1 : Math.floor((part * buckets) / whole);

class Tally {
  readonly outcomes = { ok: 0, partial: 0, 'deadline-exceeded': 0, error: 0, cancelled: 0 };
  readonly examples: Summary['examples'] = {};
  readonly latencies: number[] = [];
  readonly latencyCounts = Object.fromEntries(
    STATUSES.map((status) => [status, zeros(LATENCY_BUCKETS)]),
  ) as Summary['latencyCounts'];
  readonly hops;
  slowestMs = -1;
  workMs = 0;
  repeatedEffects = 0;

  constructor(design: Design) {
    this.hops = design.hops.slice(1).map((hop) => ({
      hop,
      ownMs: 0,
      wastedMs: 0,
      received: [] as number[],
      remaining: [] as number[],
      exceeded: {} as HopSummary['exceeded'],
      consumed: zeros(RATIO_BUCKETS),
    }));
  }

  add(request: Request, number: number) {
    const outcome = outcomeOf(request);
    const tookMs = elapsedMs(request);
    if (this.outcomes[outcome]++ === 0) this.examples[outcome] = number;
    if (tookMs > this.slowestMs) [this.slowestMs, this.examples.slowest] = [tookMs, number];
    this.latencies.push(tookMs);
    this.latencyCounts[outcome][bucketOf(tookMs, request.design.budgetMs, LATENCY_BUCKETS)]++;
    this.workMs += workMs(request.attempts[0]);

    for (let index = 1; index < request.attempts.length; index++) {
      const attempt = request.attempts[index];
      const tally = this.hops[attempt.hop.index - 1];
      const hadMs = receivedMs(attempt);
      const leftMs = remainingOnExitMs(attempt);
      tally.received.push(hadMs);
      tally.remaining.push(leftMs);
      tally.consumed[bucketOf(hadMs - leftMs, hadMs, RATIO_BUCKETS)]++;
      tally.ownMs += attempt.queueMs + attempt.workEndMs! - attempt.startMs!;
      for (const { purpose, fromMs, toMs } of attempt.stints)
        if (purpose !== 'fallback') tally.ownMs += toMs! - fromMs;
      tally.wastedMs += wastedMs(request, attempt);
      this.workMs += workMs(attempt);
      if (attempt.effect === 'repeated') this.repeatedEffects++;
      if (attempt.status === 'deadline-exceeded')
        tally.exceeded[attempt.reason!] = (tally.exceeded[attempt.reason!] ?? 0) + 1;
    }
  }

  summary(): Summary {
    const { outcomes, examples, latencies, latencyCounts, workMs, repeatedEffects } = this;
    const hops = this.hops.map(({ received, remaining, ...totals }) => ({
      ...totals,
      calls: received.length,
      received: spreadOf(received),
      remaining: spreadOf(remaining),
    }));
    const wastedMs = hops.reduce((sum, hop) => sum + hop.wastedMs, 0);
    return {
      requests: latencies.length,
      outcomes,
      examples,
      latency: spreadOf(latencies)!,
      latencyCounts,
      workMs,
      wastedMs,
      repeatedEffects,
      hops,
    };
  }
}

/** Runs the scenario's requests, each on its own, and yields the share done. A lone one is the one that is shown. */
export function* summarise(
  design: Design,
  { seed, requests, show }: Scenario,
): Generator<number, Summary, void> {
  const tally = new Tally(design);
  const skipped = requests === 1 ? show - 1 : 0;
  const perSlice = Math.ceil(CALLS_PER_SLICE / design.mostCalls);
  const runSlice = (done: number) => {
    for (let number = done + 1; number <= Math.min(done + perSlice, requests); number++) {
      tally.add(simulate(design, seed, skipped + number), skipped + number);
    }
  };
  for (let done = 0; done < requests; done += perSlice) {
    if (done > 0) yield done / requests;
    runSlice(done);
  }
  return tally.summary();
}
