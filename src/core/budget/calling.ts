// The caller's side of a call: limits, retries, hedging and giving up.
import { DRAW, draw, mix } from './dice';
import { Attempt, GIVE_UP, HEDGE, RETRY } from './request';
import type { Call, Leaving, Request, Status } from './request';
import type { Failure } from './schema';

const LONGEST_BACKOFF_MS = 10_000;

export const isAwaited = (attempt: Attempt | undefined): attempt is Attempt =>
  attempt !== undefined && attempt.heardMs === undefined && attempt.leftMs === undefined;

/** Opens the caller's next call. With no time left nothing is sent, and the call is settled at once. */
export function openCall(request: Request, caller: Attempt): Call {
  const { nowMs } = request.world;
  const slot = caller.calls.length;
  const hop = caller.hop.callees[slot];
  const limitMs = Math.min(caller.deadlineMs - caller.hop.marginMs, nowMs + caller.hop.shardBudgetMs);
  const call: Call = {
    caller,
    hop,
    slot,
    openedMs: nowMs,
    limitMs,
    tries: 0,
    latest: undefined,
    hedge: undefined,
    status: undefined,
  };
  // A first push would reserve room for many calls, and most hops make one.
  if (slot === 0) caller.calls = [call];
  else caller.calls.push(call);
  if (limitMs <= nowMs) call.status = 'deadline-exceeded';
  else {
    const first = sendNext(request, call);
    if (hop.hedgeAfterMs < Infinity) request.world.at(nowMs + hop.hedgeAfterMs, HEDGE, first);
  }
  return call;
}

export const sendNext = (request: Request, call: Call) => (call.latest = send(request, call, ++call.tries));

export function sendHedge(request: Request, call: Call) {
  if (isAwaited(call.latest) && request.world.nowMs < call.limitMs) call.hedge = send(request, call, 0);
}

/** Which of a hop's copies a call goes to, from 0. */
export const copyOf = ({ caller, hop, slot }: Call) =>
  hop.copies > 1 ? slot - caller.hop.callees.indexOf(hop) : 0;

function send({ world, attempts }: Request, call: Call, number: number): Attempt {
  const { nowMs } = world;
  const { hop } = call;
  const key = mix(call.caller.key ^ hop.key, copyOf(call) * 32 + number);
  const attempt = new Attempt(attempts.length, hop, call, number, key, nowMs);
  // A retry that is blind to the deadline allows itself as long as the first attempt had.
  const inheritedMs = number > 1 && !hop.deadlineAware ? nowMs + call.limitMs - call.openedMs : call.limitMs;
  attempt.limitMs = Math.min(inheritedMs, nowMs + hop.timeoutMs);
  attempts.push(attempt);
  world.at(Math.min(attempt.limitMs, nowMs + hop.wireTimeoutMs), GIVE_UP, attempt);
  world.send(attempt);
  return attempt;
}

/** Which of an attempt's three limits runs out first. The socket wins a tie. */
export function firstLimit({ hop, sentMs, limitMs }: Attempt): Leaving {
  if (sentMs + hop.wireTimeoutMs <= limitMs) return 'wire-timeout';
  return sentMs + hop.timeoutMs <= limitMs ? 'timeout' : 'deadline';
}

export function leave(request: Request, attempt: Attempt | undefined, leaving: Leaving) {
  if (!isAwaited(attempt)) return;
  const { world } = request;
  request.anyLeft = true;
  attempt.leftMs = world.nowMs;
  attempt.leaving = leaving;
  if (attempt.call!.caller.hop.onCancel !== 'stop') world.hangUp(attempt);
}

export function dropCall(request: Request, call: Call, leaving: Leaving) {
  call.status ??= 'cancelled';
  leave(request, call.latest, leaving);
  leave(request, call.hedge, leaving);
}

/** Takes the end of one attempt. True if that settles its call; if not, a retry or a hedge is still to come. */
export function settles(request: Request, attempt: Attempt, status: Status): boolean {
  const call = attempt.call!;
  if (status === 'ok' || status === 'partial') {
    call.status = status;
    dropCall(request, call, 'lost-race');
    return true;
  }
  if (isAwaited(call.latest) || isAwaited(call.hedge)) return false;
  const { hop } = call;
  if (
    call.tries < hop.attempts &&
    hop.retryOn.includes(attempt.leaving === 'timeout' ? 'timeout' : (status as Failure))
  ) {
    const fullMs = Math.min(
      hop.backoffMs * 2 ** (call.tries - 1),
      Math.max(LONGEST_BACKOFF_MS, hop.backoffMs),
    );
    const retryMs =
      request.world.nowMs + (hop.jitter ? Math.floor(fullMs * draw(attempt.key, DRAW.jitter)) : fullMs);
    if (retryMs < call.limitMs || !hop.deadlineAware) {
      request.world.at(retryMs, RETRY, attempt);
      return false;
    }
  }
  call.status = status;
  return true;
}
