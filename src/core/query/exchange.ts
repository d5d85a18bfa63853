import { designOf } from '../budget/design';
import { remainingOnExitMs } from '../budget/measures';
import type { HopFields } from '../budget/schema';
import { simulate } from '../budget/simulate';
import type { Span } from '../streaming';
import { respond } from './respond';
import { lastEndedBy, reachedMs } from './store';
import type { Attempt, Exchange, QueryTrace } from './trace';

type Setting = Pick<QueryTrace, 'request' | 'server' | 'store'>;

/** To the budget kind, a window that has not fired is a callee whose work lasts until it does. */
function attemptOf(
  { request, server, store }: Setting,
  wanted: Span,
  readyMs: number,
  sentMs: number,
): Attempt {
  const { deadline, network } = request;
  const waitMs = server.wait ? Math.min(readyMs - sentMs - network, deadline) : 0;
  const hop: HopFields = {
    name: 'server',
    network,
    margin: server.margin,
    onTimeout: 'best-effort',
    calls: waitMs > 0 ? [{ name: 'window', work: waitMs }] : [],
  };
  const [, visit] = simulate(designOf({ budget: deadline, calls: [hop] }, [], true), 0, 1).attempts;
  const servedMs = sentMs + visit.exitMs!;
  const expired = visit.reason === 'expired-on-entry';
  return {
    sentMs,
    deadlineMs: sentMs + deadline,
    receivedMs: sentMs + visit.startMs!,
    waited: visit.exitMs! > visit.startMs!,
    response: respond(store, server, wanted, { servedMs, remainingMs: remainingOnExitMs(visit), expired }),
    landedMs: servedMs + network,
    inTime: visit.heardMs !== undefined,
  };
}

/** When the caller stops waiting for an attempt. */
export const endOf = ({ inTime, landedMs, deadlineMs }: Attempt) => (inTime ? landedMs : deadlineMs);

export const outcomeOf = ({ inTime, response }: Attempt) => (inTime ? response.status : 'deadline-exceeded');

/** A request first sent at `atMs`. Each retry asks for the same window, under a deadline of its own. */
export function exchangeOf(setting: Setting, atMs = setting.request.at): Exchange {
  const { request, store } = setting;
  const wanted = lastEndedBy(store, atMs);
  const readyMs = reachedMs(store, wanted.endMs);
  const attempts: Attempt[] = [];
  for (let sentMs = atMs; ;) {
    const attempt = attemptOf(setting, wanted, readyMs, sentMs);
    const outcome = outcomeOf(attempt);
    const answered = outcome !== 'failed' && outcome !== 'deadline-exceeded';
    if (attempts.push(attempt) === request.attempts || answered)
      return { wanted, readyMs, attempts, outcome };
    sentMs = endOf(attempt) + request.backoff;
  }
}

/**
 * What the caller has booked for the wanted window. It handles every full answer that lands, even one that it
 * had given up on. It can tell an exact repeat, but a revised row passes for news unless it overwrites.
 */
export function booksOf({ attempts, request }: QueryTrace, nowMs = Infinity) {
  const values = attempts
    .filter(({ response, landedMs }) => response.status === 'fresh' && landedMs <= nowMs)
    .map(({ response }) => response.value ?? 0);
  const entries = request.idempotent ? values.slice(-1) : [...new Set(values)];
  const booked = entries.reduce((sum, value) => sum + value, 0);
  return { answers: values.length, entries, booked, overcount: booked - (values.at(-1) ?? 0) };
}
