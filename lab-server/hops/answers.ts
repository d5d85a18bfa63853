import type { IncomingMessage } from 'node:http';
import {
  attemptName,
  elapsedMs,
  inStartOrder,
  outcomeOf,
  receivedMs,
  remainingOnExitMs,
} from '../../src/core/budget/measures';
import type { Attempt, Request } from '../../src/core/budget/request';
import { toneOf } from '../../src/core/budget/why';
import type { MeasuredRun } from '../../src/protocol/hops';

const HTTP_STATUS = { ok: 200, partial: 200, 'deadline-exceeded': 504, error: 500, cancelled: 499 };

export const httpStatusOf = (attempt: Attempt) =>
  toneOf(attempt) === 'shed' ? 503 : HTTP_STATUS[attempt.status!];

/** A hop's reply. With no deadline its budgets are Infinity, which JSON writes as null. */
export const answerOf = (attempt: Attempt) => ({
  hop: attempt.hop.id,
  status: attempt.status!,
  reason: attempt.reason,
  receivedMs: receivedMs(attempt),
  remainingMs: remainingOnExitMs(attempt),
  partial: attempt.shortfall,
});

export type Answer = ReturnType<typeof answerOf>;

export function headerLine({ headers }: IncomingMessage, name: string | undefined) {
  const value = name && headers[name.toLowerCase()];
  return value ? `${name}: ${value}` : undefined;
}

export const measuredOf = (
  request: Request,
  headers: ReadonlyMap<Attempt, string | undefined>,
): MeasuredRun => ({
  outcome: outcomeOf(request),
  elapsedMs: elapsedMs(request),
  hops: inStartOrder({
    ...request,
    attempts: request.attempts.filter(({ exitMs }) => exitMs !== undefined),
  }).map((attempt) => ({
    key: attempt.key,
    name: attemptName(attempt),
    startMs: attempt.startMs!,
    exitMs: attempt.exitMs!,
    receivedMs: receivedMs(attempt),
    status: attempt.status!,
    header: headers.get(attempt),
  })),
});
