import { least } from 'd3-array';
import { NONE, Verdict, isEvent, ownWindows } from '../streaming';
import { reachOf, SLACK_MS } from './interval';
import { pairsOf, sidesAt } from './position';
import type { Holder } from './holders';
import type { JoinTrace } from './trace';
import { holdersAt, holdsPair, openWindowsOf, type OpenWindow } from './waiting';

/** Events are steps, and a side is 0 for left or 1 for right. */
export type Cause =
  /** The sides that the join's watermark stands on. */
  | { type: 'slower'; sides: number[] }
  | { type: 'end' }
  /** It fell between sliding windows. */
  | { type: 'between' }
  /** It was dropped, and so much more maxDelay on that side would have kept it. */
  | { type: 'behind'; side: number; byMs: number }
  | { type: 'partners'; steps: number[] }
  /** No event so far could pair with it, however long the join waited. */
  | { type: 'no-match'; nearest?: number }
  /** It has a match, in a partition of another number. */
  | { type: 'partitioning' }
  /** It shares a window with its match, and the holders keep that from firing. */
  | { type: 'waiting'; window: OpenWindow; holders: Holder[] }
  /** It has a match, but one of them came after the watermark had moved on. */
  | { type: 'missed'; other: number }
  /** A pair of an interval join is within its bounds. */
  | { type: 'bounds' }
  /** A pair of a window join came out as this step fired the window. */
  | { type: 'fired'; step: number };

type EventCause = Exclude<Cause, { type: 'slower' | 'bounds' | 'fired' }>;

/** The events with the same key that have arrived, on either side. */
function sameKey({ events }: JoinTrace, step: number, position: number): number[] {
  const found = [];
  for (let other = 0; other < position; other++)
    if (events.key[other] === events.key[step] && isEvent(events, other)) found.push(other);
  return found;
}

/** The event times, both inclusive, that would pair with an event if nothing were ever late. */
export function matchingTimes(trace: JoinTrace, step: number, position: number) {
  const {
    settings: { join },
    side,
    timeMs,
  } = trace;
  if (join.type === 'interval') return reachOf(join, side[step], timeMs[step]);
  if (join.window.type !== 'session') {
    const own = ownWindows(trace.windowed!, timeMs[step], step);
    return { fromMs: own[0].startMs, toMs: own.at(-1)!.endMs - 1 };
  }
  const { gap } = join.window;
  const timesMs = Float64Array.from(sameKey(trace, step, position), (other) => timeMs[other]).sort();
  let [fromMs, toMs] = [timeMs[step], timeMs[step]];
  for (const ms of timesMs) if (ms > toMs && ms <= toMs + gap) toMs = ms;
  for (const ms of timesMs.reverse()) if (ms < fromMs && ms >= fromMs - gap) fromMs = ms;
  return { fromMs: fromMs - gap, toMs: toMs + gap };
}

/** The watermark from which an event is dropped. */
function droppedFromMs({ windowed, timeMs, settings }: JoinTrace, step: number): number {
  if (!windowed) return timeMs[step] + SLACK_MS + 1;
  return ownWindows(windowed, timeMs[step], step).at(-1)!.endMs + settings.allowedLateness;
}

export const isSplit = ({ partitionOfKey: [left, right], events }: JoinTrace, step: number) =>
  left[events.key[step]] !== right[events.key[step]];

function causeOfNoPair(trace: JoinTrace, step: number, position: number): EventCause {
  const { side, timeMs } = trace;
  const window = openWindowsOf(trace, step, position).find(holdsPair);
  if (window) return { type: 'waiting', window, holders: holdersAt(trace, position, window) };
  const { fromMs, toMs } = matchingTimes(trace, step, position);
  const missMs = (other: number) => Math.max(0, fromMs - timeMs[other], timeMs[other] - toMs);
  const others = sameKey(trace, step, position).filter((other) => side[other] !== side[step]);
  const nearest = least(others, missMs) ?? NONE;
  if (nearest === NONE) return { type: 'no-match' };
  if (missMs(nearest) > 0) return { type: 'no-match', nearest };
  return isSplit(trace, step) ? { type: 'partitioning' } : { type: 'missed', other: nearest };
}

/** Why a step that is done by `position` stands as it does there. */
export function causeOfStep(trace: JoinTrace, step: number, position: number): EventCause {
  const { events, pairs, side, verdict, timeMs, windowed } = trace;
  if (!isEvent(events, step)) return { type: 'end' };
  if (windowed && ownWindows(windowed, timeMs[step], step).length === 0) return { type: 'between' };
  if (verdict[step] === Verdict.dropped) {
    const byMs = trace.watermarkBeforeMs[step] - droppedFromMs(trace, step) + 1;
    const [left, right] = sidesAt(trace, step);
    return { type: 'behind', side: left.slowest && right.slowest ? side[step] : +right.slowest, byMs };
  }
  const partners = pairsOf(trace, step, position).map(
    (pair) => (side[step] ? pairs.left : pairs.right)[pair],
  );
  return partners.length
    ? { type: 'partners', steps: [...new Set(partners)] }
    : causeOfNoPair(trace, step, position);
}
