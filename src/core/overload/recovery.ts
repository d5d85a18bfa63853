import { bisectLeft, max, min } from 'd3-array';
import { finish } from '../kind';
import { Outcome, type RequestLog } from './request-log';
import type { Scenario } from './scenario';
import { simulate } from './simulate';

/** The share of the goodput that it would have had with no stall, from which a run counts as well again. */
const WELL = 0.9;
/** The share of its early success rate, below which a run has collapsed. */
const COLLAPSED = 0.25;
/** The least part of a run that says anything about it. */
const TELLING_PART = 0.1;

/** From the start of the first stall that a call can meet to the end of the last. With none, both are 0. */
export function stalledSpanOf({ stalls, duration }: Scenario) {
  const met = stalls.filter((stall) => stall.for > 0 && stall.from < duration);
  return {
    fromMs: min(met, ({ from }) => from) ?? 0,
    toMs: max(met, (stall) => stall.from + stall.for) ?? 0,
  };
}

export const isStalled = (scenario: Scenario) => stalledSpanOf(scenario).toMs > 0;

const firstCallFrom = ({ calls, callCount }: RequestLog, ms: number) =>
  bisectLeft(calls.beganMs, ms, 0, callCount);

/** The share of the calls begun in a stretch that succeeded, if there were any. */
function successShare(log: RequestLog, fromMs: number, toMs: number): number | undefined {
  const [first, last] = [firstCallFrom(log, fromMs), firstCallFrom(log, toMs)];
  let succeeded = 0;
  for (let call = first; call < last; call++) if (log.calls.outcome[call] === Outcome.Succeeded) succeeded++;
  return last > first ? succeeded / (last - first) : undefined;
}

/**
 * The instant from `fromMs` on at which a run is furthest behind the same run with no stall, in successful calls.
 * A failure that both have costs nothing, and a stray one is outweighed by the successes before it.
 */
function furthestBehindMs(stalled: RequestLog, twin: RequestLog, fromMs: number): number {
  let [behind, most, atMs] = [0, 0, fromMs];
  let own = firstCallFrom(stalled, fromMs);
  // Looping clients can fall behind the run with no stall by chance, with no call failing.
  const lastFailed = stalled.calls.outcome
    .subarray(0, stalled.callCount)
    .findLastIndex((outcome) => outcome !== Outcome.Succeeded);
  for (let call = firstCallFrom(twin, fromMs); call < twin.callCount; call++) {
    const beganMs = twin.calls.beganMs[call];
    if (lastFailed < 0 || beganMs > stalled.calls.beganMs[lastFailed]) break;
    if (twin.calls.outcome[call] !== Outcome.Succeeded) continue;
    for (; own < stalled.callCount && stalled.calls.beganMs[own] <= beganMs; own++)
      if (stalled.calls.outcome[own] === Outcome.Succeeded) behind--;
    behind += WELL;
    if (behind > most) [most, atMs] = [behind, beganMs];
  }
  return atMs;
}

/** From the end of the last stall until goodput is back. Null if it is not back by the end of the run. */
export function recoveryMsOf(scenario: Scenario, log: RequestLog): number | null {
  const { duration } = scenario;
  const { fromMs, toMs } = stalledSpanOf(scenario);
  if (toMs >= duration || successShare(log, toMs, duration) === 0) return null;
  const twin = toMs > 0 ? finish(simulate({ ...scenario, stalls: [] })) : log;
  const backMs = toMs > 0 ? furthestBehindMs(log, twin, toMs) : 0;
  if (duration - backMs < (duration - toMs) * TELLING_PART) return null;

  // It is no recovery to keep up with a run that collapses even with no stall.
  const usual = successShare(twin, 0, Math.max(fromMs, duration * TELLING_PART)) ?? 1;
  const closing = successShare(log, (backMs + duration) / 2, duration) ?? 1;
  return closing > usual * COLLAPSED ? backMs - toMs : null;
}
