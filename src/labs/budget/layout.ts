import { group } from 'd3-array';
import type { Hop } from '../../core/budget/design';
import { abandonedMs, elapsedMs, workStartMs } from '../../core/budget/measures';
import type { Attempt, Request } from '../../core/budget/request';

/** More bars than this cannot be told apart. The table has them all. */
export const MOST_DRAWN = 400;

export interface Row {
  hop: Hop;
  /** Attempts that overlap in time take separate lanes. */
  lanes: Attempt[][];
  attempts: Attempt[];
}

export function rowsOf({ design }: Request, attempts: readonly Attempt[]): Row[] {
  const byHop = group(attempts.slice(0, MOST_DRAWN), ({ hop }) => hop);
  return design.hops.map((hop) => {
    const own = byHop.get(hop) ?? [];
    const lanes: Attempt[][] = [];
    for (const attempt of own) {
      const free = lanes.find((lane) => lane.at(-1)!.exitMs! <= attempt.sentMs + attempt.networkMs);
      if (free) free.push(attempt);
      else lanes.push([attempt]);
    }
    return { hop, lanes, attempts: own };
  });
}

export interface Span {
  part: 'waiting' | 'queue' | 'sleep' | 'work' | 'wasted';
  fromMs: number;
  toMs: number;
}

/** The pieces of an attempt's bar, the lowest first. */
export function spansOf(request: Request, attempt: Attempt): Span[] {
  const { call, sentMs, networkMs, startMs, workEndMs, stints, exitMs } = attempt;
  const unwantedMs = abandonedMs(request, attempt);
  const working = (fromMs: number, toMs: number): Span[] => [
    { part: 'work', fromMs, toMs: Math.min(toMs, unwantedMs) },
    { part: 'wasted', fromMs: Math.max(fromMs, unwantedMs), toMs },
  ];
  const spans: Span[] = [
    { part: 'waiting', fromMs: workEndMs!, toMs: call ? exitMs! : elapsedMs(request) },
    { part: 'queue', fromMs: sentMs + networkMs, toMs: startMs! },
    { part: 'sleep', fromMs: startMs!, toMs: workStartMs(attempt) },
    ...working(workStartMs(attempt), workEndMs!),
    ...stints.flatMap(({ fromMs, toMs }) => working(fromMs, toMs!)),
  ];
  return spans.filter(({ fromMs, toMs }) => toMs > fromMs);
}

/** The latest time that a picture of this request has to hold. */
export function reachMs({ attempts, design }: Request, zoomed: boolean): number {
  const quietMs = attempts.reduce((latestMs, { exitMs }) => Math.max(latestMs, exitMs!), 1);
  if (zoomed) return quietMs;
  const believedMs = attempts.reduce((latestMs, { deadlineMs }) => Math.max(latestMs, deadlineMs), 0);
  // A clock that is hours off must not squeeze the work out of sight.
  return Math.max(quietMs, Math.min(believedMs, 2 * design.budgetMs));
}

export interface Band extends Row {
  top: number;
  height: number;
  /** The part of it that holds the lanes. */
  lanesTop: number;
  laneHeight: number;
}

export interface Spacing {
  /** Room above the lanes, for a label. */
  caption: number;
  padding: number;
  unit: number;
}

const LANE = 18;
const TALLEST_LANES = 150;

/** Stacks the rows from `top`, and shares out what is spare of `height`. */
export function bandsOf(
  rows: readonly Row[],
  top: number,
  height: number,
  { caption, padding, unit }: Spacing,
) {
  const laneHeights = rows.map(
    ({ lanes }) => unit * Math.min(lanes.length > 1 ? LANE : 22, TALLEST_LANES / lanes.length),
  );
  const needs = rows.map(
    ({ lanes }, place) => caption + laneHeights[place] * Math.max(1, lanes.length) + padding,
  );
  const leastHeight = needs.reduce((a, b) => a + b, 0);
  const spare = Math.max(0, Math.min(96 * unit, (height - leastHeight) / rows.length));
  let y = top;
  const bands = rows.map((row, place): Band => {
    const lanes = Math.max(1, row.lanes.length);
    const laneHeight = laneHeights[place] + Math.min(spare / 2 / lanes, 10 * unit);
    const band = { ...row, top: y, height: needs[place] + spare, laneHeight };
    y += band.height;
    return { ...band, lanesTop: band.top + caption + (band.height - caption - laneHeight * lanes) / 2 };
  });
  return { bands, leastHeight, bottom: y };
}
