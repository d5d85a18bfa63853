// Which of a design's settings made a thing happen.
import { inheritedMs } from './calling';
import type { Design, Hop } from './design';
import { elapsedMs, endOf, outcomeOf } from './measures';
import type { Attempt, Call, Request } from './request';
import { isDoomed, isUnlucky, stopsOnCancel } from './serving';

/** A field of the scenario, on a hop or on the client. `spare` is the part of the budget that went unused. */
export interface Factor {
  field:
    | 'budget'
    | 'spare'
    | 'cancelAt'
    | 'timeout'
    | 'wireTimeout'
    | 'shardBudget'
    | 'margin'
    | 'minBudget'
    | 'skew'
    | 'delta'
    | 'failFirst'
    | 'failureRate'
    | 'hedgeAfter'
    | 'deadlineAware'
    | 'onTimeout'
    | 'onCancel'
    | 'network'
    | 'queue';
  hop: Hop;
}

/** One factor, or several where it takes all of them to change the outcome, as when two limits tie. */
export type Cause = readonly Factor[];

export const factor = (field: Factor['field'], hop: Hop, holds = true): Cause =>
  holds ? [{ field, hop }] : [];

/** With nothing on the wire, a hop counts down the shortest limit on the way to it. */
const restartCause = (hop: Hop, ms: number): Cause =>
  hop.caller
    ? [
        ...restartCause(hop.caller, ms),
        ...factor('shardBudget', hop.caller, hop.caller.shardBudgetMs === ms),
        ...factor('timeout', hop, hop.timeoutMs === ms),
      ]
    : factor('budget', hop, hop.restartMs === ms);

/** The limit from which a hop's own deadline comes. */
export const deadlineCause = (design: Design, attempt: Attempt): Cause =>
  attempt.call && design.propagation !== 'timeout'
    ? limitCause(design, attempt)
    : restartCause(attempt.hop, attempt.hop.restartMs);

/** The limit on a call, over all its attempts. */
function callCause(design: Design, { caller, openedMs, limitMs }: Call): Cause {
  const { marginMs, shardBudgetMs } = caller.hop;
  return [
    ...(limitMs === caller.deadlineMs - marginMs ? deadlineCause(design, caller) : []),
    ...factor('shardBudget', caller.hop, limitMs === openedMs + shardBudgetMs),
  ];
}

/** The limit on one attempt, which its caller hands on. */
function limitCause(design: Design, { call, hop, number, sentMs, limitMs }: Attempt): Cause {
  return [
    ...(limitMs === inheritedMs(call!, number, sentMs) ? callCause(design, call!) : []),
    ...factor('timeout', hop, limitMs === sentMs + hop.timeoutMs),
  ];
}

/** Why a hop could not last until `neededMs`. Its own reckoning is to blame if the time handed on would have done. */
function shortageCause(design: Design, attempt: Attempt, neededMs: number): Cause {
  const { hop, deadlineMs } = attempt;
  const decides = (lostMs: number) => lostMs > 0 && neededMs < deadlineMs + lostMs;
  const limits = deadlineCause(design, attempt);
  // An instant is set by the clock of the caller whose limit it is, and read by this hop's.
  const setter = limits[0].field === 'timeout' ? limits[0].hop.caller! : limits[0].hop;
  if (design.propagation === 'deadline' && decides(hop.skewMs - setter.skewMs))
    return [...factor('skew', hop, hop.skewMs > 0), ...factor('skew', setter, setter.skewMs < 0)];
  return design.propagation === 'remaining' && decides(hop.deltaMs) ? factor('delta', hop) : limits;
}

/** The call whose failure made a hop drop the others. */
const failedCall = ({ calls }: Attempt) =>
  calls.find(({ status }) => status === 'error' || status === 'deadline-exceeded');

/** The attempt whose failure became its call's. None if nothing was sent, or time ran out before a retry. */
const deciderOf = ({ failed, retryMs, hop, limitMs }: Call) =>
  retryMs !== undefined && !hop.givesUpEarly && endOf(failed!) < limitMs ? undefined : failed;

function failedCallCause(design: Design, call: Call): Cause {
  const { caller, openedMs, tries } = call;
  const decider = deciderOf(call);
  if (decider) return decider.leaving ? leavingCause(design, decider) : exitCause(design, decider);
  if (tries > 0) return callCause(design, call);
  return openedMs < caller.deadlineMs
    ? factor('margin', caller.hop)
    : shortageCause(design, caller, openedMs);
}

/** Why a caller stopped waiting for an attempt. */
export function leavingCause(design: Design, attempt: Attempt): Cause {
  const { hop, leaving } = attempt;
  const { caller } = attempt.call!;
  switch (leaving!) {
    case 'deadline':
    case 'timeout':
      return limitCause(design, attempt);
    case 'wire-timeout':
      return factor('wireTimeout', hop);
    case 'lost-race':
      return factor('hedgeAfter', hop);
    case 'cancelled':
      return cancelCause(design, caller);
    case 'not-needed':
      return caller.hop.policy === 'degraded' && failedCall(caller)
        ? failedCallCause(design, failedCall(caller)!)
        : exitCause(design, caller);
  }
}

const cancelCause = (design: Design, attempt: Attempt) =>
  attempt.call ? leavingCause(design, attempt) : factor('cancelAt', attempt.hop);

/** Why a hop ended with no answer. */
export function exitCause(design: Design, attempt: Attempt): Cause {
  const { hop, reason, startMs, dueMs, stints } = attempt;
  switch (reason!) {
    case 'expired-on-entry':
      return shortageCause(design, attempt, startMs!);
    case 'below-min-budget':
      return factor('minBudget', hop);
    case 'during-work':
      return shortageCause(design, attempt, stints.at(-1)?.dueMs ?? dueMs);
    case 'own-failure':
      return [
        ...factor('failFirst', hop, isDoomed(attempt)),
        ...factor('failureRate', hop, isUnlucky(attempt)),
      ];
    case 'caller-left':
      return cancelCause(design, attempt);
    case 'awaiting-callee':
    case 'callee-failed':
      return failedCallCause(design, failedCall(attempt)!);
  }
}

/** The hop where the failure that reached the client began. */
export function originOf(attempt: Attempt): Hop {
  const call = attempt.reason === 'during-work' ? undefined : failedCall(attempt);
  const decider = call && deciderOf(call);
  return decider && !decider.leaving ? originOf(decider) : (call ?? attempt).hop;
}

export function outcomeCause(request: Request): Cause {
  const { design, attempts } = request;
  const [client] = attempts;
  const outcome = outcomeOf(request);
  if (outcome === 'ok') return factor('spare', client.hop);
  if (outcome === 'partial')
    return factor(
      'onTimeout',
      design.hops.find(({ id }) => id === client.shortfall!.hop)!,
    );
  return client.exitMs! > design.budgetMs ? factor('budget', client.hop) : exitCause(design, client);
}

/** Nothing else keeps the client calling once the user has gone. */
function blindRetries({ calls }: Attempt, untilMs: number): Cause {
  const open = calls.filter(({ latest }) => latest && endOf(latest) >= untilMs);
  return [...new Set(open.map(({ hop }) => hop))].flatMap((hop) => factor('deadlineAware', hop));
}

/** What kept the word to stop from a hop until `untilMs`. None if it could not have travelled that fast. */
function unheeded(request: Request, attempt: Attempt, untilMs: number): Cause | undefined {
  const { hop, networkMs, leftMs = Infinity } = attempt;
  if (!attempt.call) return elapsedMs(request) < untilMs ? blindRetries(attempt, untilMs) : undefined;
  const { caller } = attempt.call;
  const byMs = untilMs - networkMs;
  const above = leftMs < byMs ? [] : unheeded(request, caller, byMs);
  return (
    above && [
      ...above,
      ...factor('onCancel', caller.hop, caller.hop.onCancel === 'stop'),
      ...factor('onCancel', hop, !stopsOnCancel(attempt)),
    ]
  );
}

const networksTo = ({ call, hop, networkMs }: Attempt): Cause =>
  call ? [...networksTo(call.caller), ...factor('network', hop, networkMs > 0)] : [];

/** Why a hop was still there after the client was done. */
export function lingeringCause(request: Request, attempt: Attempt): Cause {
  const { hop, queueMs, startMs, exitMs } = attempt;
  return [
    ...(unheeded(request, attempt, exitMs!) ?? [
      ...networksTo(attempt),
      ...unheeded(request, attempt, Infinity)!,
    ]),
    ...factor('queue', hop, queueMs > 0 && startMs === exitMs),
  ];
}
