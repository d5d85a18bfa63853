// What a hop does with a request. A `World` calls these as things reach the hop.
import {
  copyOf,
  dropCall,
  firstLimit,
  idempotencyKey,
  isAwaited,
  leave,
  openCall,
  sendHedge,
  sendNext,
  settles,
} from './calling';
import type { Hop } from './design';
import { DRAW, draw, drawMs } from './dice';
import { CUT_BACKOFF, FALLBACK_END, GIVE_UP, HEDGE, RETRY, WALK_AWAY, WORK_END } from './request';
import type { Attempt, Call, Reason, Request, Shortfall, Status, Stint } from './request';

/** The client sends. */
export function begin(request: Request) {
  const { design, world, attempts } = request;
  receive(request, attempts[0], design.budgetMs);
  attempts[0].workEndMs = 0;
  if (design.cancelAtMs < design.budgetMs) world.at(design.cancelAtMs, WALK_AWAY, attempts[0]);
  callOn(request, attempts[0]);
}

/** The request leaves the hop's queue. Next the hop must `shed` it or `serve` it. */
export function receive({ world }: Request, attempt: Attempt, deadlineMs: number) {
  attempt.startMs = world.nowMs;
  attempt.deadlineMs = deadlineMs;
}

export function shed(request: Request, attempt: Attempt) {
  const expired = attempt.deadlineMs <= request.world.nowMs;
  exit(request, attempt, 'deadline-exceeded', expired ? 'expired-on-entry' : 'below-min-budget');
}

export function serve(request: Request, attempt: Attempt) {
  const { world } = request;
  const { hop } = attempt;
  if (hop.onCancel !== 'ignore' && attempt.deadlineMs <= world.nowMs) return shed(request, attempt);
  if (attempt.cancelledMs !== undefined && stopsOnCancel(attempt))
    return exit(request, attempt, 'cancelled', 'caller-left');
  const stored = hop.idempotent && request.effects?.has(idempotencyKey(attempt));
  attempt.dueMs = world.nowMs + (stored ? 0 : hop.sleepMs + drawMs(hop.work, attempt.key, DRAW.work));
  world.at(ownEndMs(attempt, attempt.dueMs), WORK_END, attempt);
}

/** The hop learns that its caller has left. */
export function cancel(request: Request, attempt: Attempt) {
  if (attempt.exitMs !== undefined) return;
  attempt.cancelledMs = request.world.nowMs;
  if (attempt.startMs === undefined) return;
  if (stopsOnCancel(attempt)) return exit(request, attempt, 'cancelled', 'caller-left');
  if (attempt.hop.onCancel !== 'swallow') return;
  for (const callee of attempt.calls.flatMap((call) => [call.latest, call.hedge])) {
    if (!isAwaited(callee)) continue;
    leave(request, callee, 'cancelled');
    ended(request, callee, 'error');
  }
}

/** A reply reaches the caller. */
export function hear(request: Request, attempt: Attempt, status: Status, shortfall: Shortfall | undefined) {
  if (!isAwaited(attempt)) return;
  attempt.heardMs = request.world.nowMs;
  attempt.call!.caller.shortfall ??= shortfall;
  ended(request, attempt, status);
}

export function wake(request: Request, timer: number, attempt: Attempt) {
  switch (timer) {
    case GIVE_UP:
      if (!isAwaited(attempt)) return;
      leave(request, attempt, firstLimit(attempt));
      return ended(request, attempt, attempt.leaving === 'wire-timeout' ? 'error' : 'deadline-exceeded');
    case CUT_BACKOFF:
      if (attempt.call!.status !== undefined) return;
      attempt.call!.status = 'deadline-exceeded';
      return settled(request, attempt.call!);
    case WALK_AWAY:
      return cancel(request, attempt);
    case WORK_END:
      if (attempt.workEndMs === undefined) return finishWork(request, attempt);
      // A fallback takes the place of the stint that set this timer.
      return stintOf(attempt)?.purpose === 'fallback' ? undefined : finishStint(request, attempt);
    case FALLBACK_END:
      return finishStint(request, attempt);
    case RETRY:
      return attempt.call!.status === undefined ? void sendNext(request, attempt.call!) : undefined;
    case HEDGE:
      return sendHedge(request, attempt.call!);
  }
}

export const stopsOnCancel = ({ hop }: Attempt) => hop.onCancel === 'propagate' || hop.onCancel === 'stop';
const outlasts = ({ hop, deadlineMs }: Attempt, dueMs: number) =>
  hop.onCancel !== 'ignore' && dueMs >= deadlineMs;
const ownEndMs = (attempt: Attempt, dueMs: number) => (outlasts(attempt, dueMs) ? attempt.deadlineMs : dueMs);
const hasArrived = ({ status }: Call) => status === 'ok' || status === 'partial';

export const isDoomed = ({ number, hop }: Attempt) => number > 0 && number <= hop.failFirst;
export const isUnlucky = ({ key, hop }: Attempt) =>
  hop.failureRate > 0 && draw(key, DRAW.failure) < hop.failureRate;

function finishWork(request: Request, attempt: Attempt) {
  const { hop } = attempt;
  attempt.workEndMs = request.world.nowMs;
  if (outlasts(attempt, attempt.dueMs)) return exit(request, attempt, 'deadline-exceeded', 'during-work');
  if (isDoomed(attempt) || isUnlucky(attempt)) return exit(request, attempt, 'error', 'own-failure');
  if (hop.effect !== undefined) {
    const effects = (request.effects ??= new Set());
    const key = idempotencyKey(attempt);
    attempt.effect = !effects.has(key) ? 'applied' : hop.idempotent ? 'deduplicated' : 'repeated';
    effects.add(key);
  }
  callOn(request, attempt);
}

/** The stint that the hop is in the middle of. */
function stintOf({ stints }: Attempt): Stint | undefined {
  const last = stints.at(-1);
  return last?.toMs === undefined ? last : undefined;
}

function startStint(request: Request, attempt: Attempt, purpose: Stint['purpose'], lengthMs: number) {
  const { world } = request;
  const [fromMs, dueMs] = [world.nowMs, world.nowMs + lengthMs];
  endStint(request, attempt);
  if (attempt.stints.length === 0) attempt.stints = [];
  attempt.stints.push({ purpose, fromMs, dueMs, toMs: undefined });
  const timer = purpose === 'fallback' ? FALLBACK_END : WORK_END;
  world.at(Math.max(fromMs, ownEndMs(attempt, dueMs)), timer, attempt);
}

function endStint({ world }: Request, attempt: Attempt) {
  const stint = stintOf(attempt);
  if (stint) stint.toMs = world.nowMs;
  return stint;
}

function finishStint(request: Request, attempt: Attempt) {
  const stint = endStint(request, attempt);
  if (!stint) return;
  if (outlasts(attempt, stint.dueMs)) exit(request, attempt, 'deadline-exceeded', 'during-work');
  else if (stint.purpose === 'call') callOn(request, attempt, true);
  else answer(request, attempt);
}

/** The work that is still to do before a call. Parallel calls all count theirs from one start. */
const preparationMs = ({ callees, parallel }: Hop, slot: number) =>
  callees[slot].workBeforeMs - (parallel && slot > 0 ? callees[slot - 1].workBeforeMs : 0);

/** Opens every call that is due, and concludes when none is left. */
function callOn(request: Request, attempt: Attempt, prepared = false) {
  const { hop } = attempt;
  if (stintOf(attempt)) return;
  while (attempt.calls.length < hop.callees.length && (hop.parallel || attempt.openCalls === 0)) {
    const workMs = prepared ? 0 : preparationMs(hop, attempt.calls.length);
    if (workMs > 0) return startStint(request, attempt, 'call', workMs);
    prepared = false;
    const call = openCall(request, attempt);
    if (call.status === undefined) attempt.openCalls++;
    else if (!carriesOn(request, call)) return;
  }
  if (attempt.openCalls === 0) conclude(request, attempt);
}

function ended(request: Request, attempt: Attempt, status: Status) {
  if (settles(request, attempt, status)) settled(request, attempt.call!);
}

function settled(request: Request, call: Call) {
  call.caller.openCalls--;
  if (hasArrived(call) || carriesOn(request, call)) callOn(request, call.caller);
}

/** Applies the caller's policy to a call that has failed for good. */
function carriesOn(request: Request, { caller, status }: Call): boolean {
  const { policy, parallel, fallbackMs, onCancel } = caller.hop;
  if (policy === 'best-effort' || (policy === 'checkpoint' && parallel)) return true;
  if (onCancel === 'swallow' && caller.cancelledMs !== undefined) return true;
  if (policy === 'checkpoint') conclude(request, caller);
  else if (policy === 'degraded') {
    for (const call of caller.calls) dropCall(request, call, 'not-needed');
    startStint(request, caller, 'fallback', fallbackMs);
  } else if (status === 'deadline-exceeded') exit(request, caller, status, 'awaiting-callee');
  else exit(request, caller, 'error', 'callee-failed');
  return false;
}

/** The hop is done with its calls. */
function conclude(request: Request, attempt: Attempt) {
  const { policy, workAfterMs } = attempt.hop;
  if (policy === 'hard-fail' && !attempt.calls.every(hasArrived))
    exit(request, attempt, 'error', 'callee-failed');
  else if (workAfterMs > 0) startStint(request, attempt, 'answer', workAfterMs);
  else answer(request, attempt);
}

function answer(request: Request, attempt: Attempt) {
  const { id, policy, callees } = attempt.hop;
  let arrived = 0;
  for (const call of attempt.calls) if (hasArrived(call)) arrived++;
  if (arrived < callees.length) {
    attempt.shortfall = { hop: id, policy, arrived, of: callees.length };
    if (policy === 'checkpoint') attempt.shortfall.resumeToken = resumeToken(attempt);
  }
  exit(request, attempt, attempt.shortfall ? 'partial' : 'ok');
}

/** Names the first call that is missing. */
function resumeToken({ calls }: Attempt): string {
  const call = calls.find((call) => !hasArrived(call))!;
  return `from:${call.hop.id}${call.hop.copies > 1 ? `:${copyOf(call) + 1}` : ''}`;
}

function exit(request: Request, attempt: Attempt, status: Status, reason?: Reason) {
  attempt.exitMs = request.world.nowMs;
  attempt.workEndMs ??= attempt.exitMs;
  endStint(request, attempt);
  attempt.status = status;
  if (reason) {
    attempt.reason = reason;
    attempt.shortfall = undefined;
    for (const call of attempt.calls)
      dropCall(request, call, status === 'cancelled' ? 'cancelled' : 'not-needed');
  }
  request.world.reply(attempt);
}
