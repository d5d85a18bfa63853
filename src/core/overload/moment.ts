import { bisectRight } from 'd3-array';
import { Fate, wasServed, wasStarted } from './request-log';
import type { Trace } from './trace';

/** The three ways out of the server. */
export type Exit = 'answered' | 'wasted' | 'shed';

export const exitOf = (fate: number): Exit =>
  fate === Fate.Answered ? 'answered' : wasServed(fate) ? 'wasted' : 'shed';

export const deadlineOf = ({ requests, scenario }: Trace, request: number) =>
  requests.sentMs[request] + scenario.client.timeout;

/** How many requests have been sent by a time. They are numbered in that order, from 0. */
export const sentBy = ({ requests, requestCount }: Trace, atMs: number) =>
  bisectRight(requests.sentMs, atMs, 0, requestCount);

/** The share of its timeout that a request has left, from 1 down to 0. */
export const shareLeftOf = (trace: Trace, request: number, atMs: number) =>
  Math.max(0, deadlineOf(trace, request) - atMs) / trace.scenario.client.timeout;

/** Where every request is at one instant. Those that left in the last `recentMs` are listed by exit. */
export function momentAt(trace: Trace, atMs: number, recentMs: number) {
  const { takenMs, endMs, fate } = trace.requests;
  const waiting: number[] = [];
  const serving: number[] = [];
  const recent: Record<Exit, number[]> = { answered: [], wasted: [], shed: [] };
  const sent = sentBy(trace, atMs);
  const counts = new Array<number>(Object.keys(Fate).length).fill(0);
  let expired = 0;
  let latestTaken: number | undefined;

  for (let request = 0; request < sent; request++) {
    if (takenMs[request] > atMs) {
      waiting.push(request);
      if (deadlineOf(trace, request) <= atMs) expired++;
    } else if (endMs[request] > atMs) serving.push(request);
    else {
      counts[fate[request]]++;
      if (endMs[request] <= atMs - recentMs) continue;
      recent[exitOf(fate[request])].push(request);
      if (wasStarted(fate[request]) && (latestTaken === undefined || endMs[request] >= endMs[latestTaken]))
        latestTaken = request;
    }
  }

  const left: Record<Exit, number> = { answered: 0, wasted: 0, shed: 0 };
  counts.forEach((count, each) => (left[exitOf(each)] += count));
  return {
    atMs,
    sent,
    /** The next to be taken comes first. */
    waiting: trace.scenario.server.order === 'fifo' ? waiting : waiting.reverse(),
    /** How many of those have no client waiting any more. */
    expired,
    serving,
    recent,
    left,
    /** The request that the server dealt with last, or failing that the newest. */
    latest: latestTaken ?? (sent > 0 ? sent - 1 : undefined),
    stalled: trace.scenario.stalls.some((stall) => atMs >= stall.from && atMs < stall.from + stall.for),
    breakerOpen: bisectRight(trace.breakerFlipsMs, atMs) % 2 === 1,
  };
}

export type Moment = ReturnType<typeof momentAt>;
