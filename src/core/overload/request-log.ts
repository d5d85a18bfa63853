/** What the server did with a request. */
export const Fate = {
  Answered: 0,
  /** Served in full, but not before its deadline. */
  Late: 1,
  /** Served in time, but its hedged twin had already won. */
  Duplicate: 2,
  /** Stopped at its deadline, part served. */
  Aborted: 3,
  /** Skipped, as it had expired in the queue. */
  Dropped: 4,
  /** Turned away by a full queue. */
  QueueFull: 5,
  /** Rejected by CoDel for waiting too long. */
  WaitedTooLong: 6,
} as const;

export const wasServed = (fate: number) => fate <= Fate.Duplicate;
export const wasStarted = (fate: number) => fate <= Fate.Aborted;

/** How a call ended for its user. */
export const Outcome = { Open: 0, Succeeded: 1, OutOfAttempts: 2, OutOfBudget: 3, BreakerOpen: 4 } as const;

/** The `attempt` of a hedged copy. */
export const HEDGE = 0;

const requestColumns = (size: number) => ({
  call: new Int32Array(size),
  /** 1 for the first try, 2 for the first retry, or HEDGE. */
  attempt: new Uint8Array(size),
  sentMs: new Float64Array(size),
  /** How many were waiting when it arrived. */
  found: new Int32Array(size),
  /** When it left the queue, for a worker or for good. */
  takenMs: new Float64Array(size),
  /** When the server was done with it. */
  endMs: new Float64Array(size),
  fate: new Uint8Array(size),
  /** 1 once the client has had a reply or a rejection, or has timed out. */
  settled: new Uint8Array(size),
});

const callColumns = (size: number) => ({
  beganMs: new Float64Array(size),
  endMs: new Float64Array(size),
  outcome: new Uint8Array(size),
  attempts: new Uint8Array(size),
  inFlight: new Uint8Array(size),
});

type Columns = Record<string, Float64Array | Int32Array | Uint8Array>;

function doubled<Table extends Columns>(table: Table, make: (size: number) => Table, size: number): Table {
  const larger = make(size * 2);
  for (const name in table) larger[name].set(table[name]);
  return larger;
}

/**
 * Every call (what a user wants) and every request (one try at it), in the order that they began.
 * It is plain data, so a worker can hand it over. Columns may be longer than their count.
 */
export const emptyLog = (calls: number, requests: number) => ({
  requestCount: 0,
  requests: requestColumns(requests),
  callCount: 0,
  calls: callColumns(calls),
  /** The breaker's changes of state: it opens at even indexes and closes at odd ones. */
  breakerFlipsMs: [] as number[],
});

export type RequestLog = ReturnType<typeof emptyLog>;

export function addRequest(log: RequestLog): number {
  if (log.requestCount === log.requests.fate.length)
    log.requests = doubled(log.requests, requestColumns, log.requestCount);
  return log.requestCount++;
}

export function addCall(log: RequestLog): number {
  if (log.callCount === log.calls.outcome.length) log.calls = doubled(log.calls, callColumns, log.callCount);
  return log.callCount++;
}
