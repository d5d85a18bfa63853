import { quantile } from 'd3-array';
import { Fate, Outcome, wasServed, type RequestLog } from './request-log';
import { recoveryMsOf } from './recovery';
import type { Scenario } from './scenario';

/** How the calls went. `availability` and `goodput` count those begun from `measureFrom` on. */
function callTotals({ measureFrom, duration }: Scenario, { calls, callCount }: RequestLog) {
  let succeeded = 0;
  let measured = 0;
  let measuredGood = 0;
  let lastFailureMs: number | null = null;
  let lastSuccessMs: number | null = null;
  for (let call = 0; call < callCount; call++) {
    const beganMs = calls.beganMs[call];
    if (beganMs >= measureFrom) measured++;
    if (calls.outcome[call] === Outcome.Succeeded) {
      succeeded++;
      lastSuccessMs = beganMs;
      if (beganMs >= measureFrom) measuredGood++;
    } else lastFailureMs = beganMs;
  }
  return {
    calls: callCount,
    succeeded,
    failed: callCount - succeeded,
    availability: measured > 0 ? measuredGood / measured : 1,
    goodput: (measuredGood * 1000) / (duration - measureFrom),
    lastFailureMs,
    lastSuccessMs,
  };
}

function requestTotals({ requests, requestCount }: RequestLog) {
  const { fate, takenMs, endMs, sentMs, found } = requests;
  let late = 0;
  let shed = 0;
  let workMs = 0;
  let wastedMs = 0;
  let peakQueue = 0;
  for (let request = 0; request < requestCount; request++) {
    const spentMs = endMs[request] - takenMs[request];
    workMs += spentMs;
    if (fate[request] !== Fate.Answered) wastedMs += spentMs;
    if (fate[request] === Fate.Late) late++;
    else if (!wasServed(fate[request])) shed++;
    if (takenMs[request] > sentMs[request]) peakQueue = Math.max(peakQueue, found[request] + 1);
  }
  const wastedShare = workMs > 0 ? wastedMs / workMs : 0;
  return { requests: requestCount, late, shed, wastedMs, wastedShare, peakQueue };
}

export function totalsOf(scenario: Scenario, log: RequestLog) {
  const recoveryMs = recoveryMsOf(scenario, log);
  return {
    ...callTotals(scenario, log),
    ...requestTotals(log),
    requestsPerCall: log.requestCount / Math.max(1, log.callCount),
    recovered: recoveryMs !== null,
    recoveryMs,
  };
}

export type Totals = ReturnType<typeof totalsOf>;

/** How long the calls that succeeded took, retries included. */
export function successLatencyMs({ calls, callCount }: RequestLog, share: number): number | null {
  const tookMs: number[] = [];
  for (let call = 0; call < callCount; call++)
    if (calls.outcome[call] === Outcome.Succeeded) tookMs.push(calls.endMs[call] - calls.beganMs[call]);
  return quantile(tookMs, share) ?? null;
}
