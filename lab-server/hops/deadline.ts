// Deadlines for a Node HTTP service. This file needs only Node 20.3: copy it as it is.
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';

export interface Deadline {
  /** Unix epoch milliseconds on this service's clock, or Infinity. */
  atMs: number;
  /** Aborts at that instant, when the caller hangs up, or once the response has gone. */
  signal: AbortSignal;
}

export type DeadlineHeader = 'x-deadline-ms' | 'grpc-timeout' | 'X-Client-Timeout-Ms';
type Handler = (request: IncomingMessage, response: ServerResponse, deadline: Deadline) => void;

export interface Incoming {
  /** Taken off a relative header, for time already spent on the network and in queues. */
  deltaMs?: number;
  /** Applies with or without a header; the earlier deadline wins. 0 or less means none. */
  defaultTimeoutMs?: number;
  /** A request with less than this left is shed before any work. Without it, none is. */
  minBudgetMs?: number;
  /** Answers a request that is shed. The default is an empty 503. */
  shed?: Handler;
  now?: () => number;
}

export interface Outgoing {
  /** `null` sends none. The default is `x-deadline-ms`. */
  header?: DeadlineHeader | null;
  /** Kept back, to answer in. */
  marginMs?: number;
  /** The most that this one call may take. */
  maxTimeoutMs?: number;
  now?: () => number;
}

const GRPC_UNIT_MS: Record<string, number> = { H: 3_600_000, M: 60_000, S: 1000, m: 1, u: 1e-3, n: 1e-6 };
const GRPC_MOST = 99_999_999;
/** A timer set for longer than this would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const whole = (text = '') => (/^\+?\d{1,18}$/.test(text) ? Number(text) : Infinity);

/** The earliest deadline that the headers name. A malformed value is ignored. */
export function readDeadline(headers: IncomingHttpHeaders, nowMs: number, deltaMs = 0): number {
  const value = (name: string) => headers[name]?.toString();
  const [, amount, unit = 'm'] = /^(\d{1,8})([HMSmun])$/.exec(value('grpc-timeout') ?? '') ?? [];
  const leftMs = Math.min(
    Math.floor(whole(amount) * GRPC_UNIT_MS[unit]),
    // The library that defines this header takes 0 for no limit.
    whole(value('x-client-timeout-ms')) || Infinity,
  );
  return Math.min(whole(value('x-deadline-ms')), nowMs + leftMs - deltaMs);
}

export function deadlineHeaders(
  header: DeadlineHeader | null,
  atMs: number,
  nowMs: number,
): Record<string, string> {
  if (!header || atMs === Infinity) return {};
  // Less than 1 could be ignored by the callee, which would then have no deadline at all.
  const leftMs = Math.max(1, Math.ceil(atMs - nowMs));
  if (header !== 'grpc-timeout')
    return { [header]: String(header === 'x-deadline-ms' ? Math.floor(atMs) : leftMs) };
  return {
    [header]: leftMs <= GRPC_MOST ? `${leftMs}m` : `${Math.min(GRPC_MOST, Math.floor(leftMs / 1000))}S`,
  };
}

const timedOut = () => new DOMException('The deadline has passed.', 'TimeoutError');

/** Wraps a handler, and hands it the deadline of each request. */
export function withDeadline(options: Incoming, handler: Handler) {
  const { deltaMs, defaultTimeoutMs = 0, minBudgetMs = -Infinity, now = Date.now } = options;
  const { shed = (_, response) => response.writeHead(503).end() } = options;

  return (request: IncomingMessage, response: ServerResponse) => {
    const nowMs = now();
    const atMs = Math.min(
      readDeadline(request.headers, nowMs, deltaMs),
      defaultTimeoutMs > 0 ? nowMs + defaultTimeoutMs : Infinity,
    );
    const leftMs = atMs - nowMs;
    const controller = new AbortController();
    if (response.destroyed) controller.abort();
    else if (leftMs <= 0) controller.abort(timedOut());
    else {
      const timer = setTimeout(() => controller.abort(timedOut()), Math.min(leftMs, LONGEST_TIMER_MS));
      response.once('close', () => {
        clearTimeout(timer);
        controller.abort();
      });
    }
    (leftMs < minBudgetMs ? shed : handler)(request, response, { atMs, signal: controller.signal });
  };
}

/** `fetch` that hands a deadline on and keeps to it. With no time left it rejects, and sends nothing. */
export async function fetchWithin(
  deadline: Deadline,
  url: string | URL,
  options: Outgoing & RequestInit = {},
): Promise<Response> {
  const {
    header = 'x-deadline-ms',
    marginMs = 0,
    maxTimeoutMs = Infinity,
    now = Date.now,
    ...init
  } = options;
  const nowMs = now();
  const atMs = Math.min(deadline.atMs - marginMs, nowMs + maxTimeoutMs);
  if (atMs <= nowMs) throw timedOut();

  const headers = new Headers(init.headers);
  for (const [name, value] of Object.entries(deadlineHeaders(header, atMs, nowMs))) headers.set(name, value);
  // AbortSignal.any holds its sources weakly, so a timeout signal inside it can be collected before it fires.
  const limit = new AbortController();
  const signal = AbortSignal.any([deadline.signal, limit.signal, ...(init.signal ? [init.signal] : [])]);
  signal.throwIfAborted();
  if (atMs - nowMs <= LONGEST_TIMER_MS) {
    const timer = setTimeout(() => limit.abort(timedOut()), atMs - nowMs).unref();
    signal.addEventListener('abort', () => clearTimeout(timer));
  }
  return fetch(url, { ...init, headers, signal });
}
