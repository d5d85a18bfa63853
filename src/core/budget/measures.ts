// What is read off a finished request.
import { copyOf } from './calling';
import type { Attempt, Request, Status } from './request';

/** The budget that a hop believes it has as it leaves its queue. */
export const receivedMs = ({ deadlineMs, startMs }: Attempt) => deadlineMs - startMs!;

export const remainingOnExitMs = ({ deadlineMs, exitMs }: Attempt) => deadlineMs - exitMs!;

/** When its caller had its reply, or stopped waiting for one. */
export const endOf = ({ heardMs, leftMs }: Attempt) => (heardMs ?? leftMs)!;

export const workStartMs = ({ startMs, workEndMs, hop }: Attempt) =>
  Math.min(startMs! + hop.sleepMs, workEndMs!);

/** The user waits no longer than the budget, even if the client's retries go on. */
export const elapsedMs = ({ attempts, design }: Request) => Math.min(attempts[0].exitMs!, design.budgetMs);

export const outcomeOf = ({ attempts: [client], design }: Request): Status =>
  client.exitMs! > design.budgetMs ? 'deadline-exceeded' : client.status!;

/** From when nobody wanted this attempt's answer: the first moment that any caller above it left. */
export function abandonedMs(request: Request, attempt: Attempt): number {
  let earliestMs = elapsedMs(request);
  for (let link = attempt; request.anyLeft && link.call; link = link.call.caller) {
    if (link.leftMs !== undefined && link.leftMs < earliestMs) earliestMs = link.leftMs;
  }
  return earliestMs;
}

const afterMs = (sinceMs: number, fromMs: number, toMs: number) =>
  Math.max(0, toMs - Math.max(fromMs, sinceMs));

/** All the hop's own work from `sinceMs` on. */
export function workMs(attempt: Attempt, sinceMs = 0): number {
  let totalMs = afterMs(sinceMs, workStartMs(attempt), attempt.workEndMs!);
  for (const { fromMs, toMs } of attempt.stints) totalMs += afterMs(sinceMs, fromMs, toMs!);
  return totalMs;
}

export const wastedMs = (request: Request, attempt: Attempt) =>
  workMs(attempt, abandonedMs(request, attempt));

/** The attempts on hops, in the order that they left their queues. */
export const inStartOrder = ({ attempts }: Request) =>
  attempts.slice(1).sort((a, b) => a.startMs! - b.startMs!);

export const effectsOf = (attempts: readonly Attempt[]) =>
  attempts.filter(({ effect }) => effect === 'applied' || effect === 'repeated').length;

/** `db`, `shard 3`, `db (attempt 2)`, `db (hedge)`. */
export function attemptName({ hop, call, number }: Attempt): string {
  const name = call && hop.copies > 1 ? `${hop.name} ${copyOf(call) + 1}` : hop.name;
  return number === 1 ? name : `${name} (${number === 0 ? 'hedge' : `attempt ${number}`})`;
}
