// What the windows and join kinds had worked out by a given instant on the wall clock.
import { min } from 'd3-array';
import { sideLinesOf } from '../join/position';
import { pairsIn } from '../join/run';
import type { JoinTrace } from '../join/trace';
import { once } from '../cache';
import { countBelow } from '../columns';
import {
  NONE,
  Verdict,
  clockOf,
  finiteOrNull,
  isEvent,
  latenessOf,
  membersOf,
  ownWindows,
  spanOf,
  watermarkAt,
  type Span,
  type Trace,
} from '../streaming';
import type { QueryScenario } from './scenario';
import type { Store } from './trace';

export const delayOf = ({ windowed, joined }: Pick<Store, 'windowed' | 'joined'>) =>
  joined ? Math.max(...Object.values(joined.settings.maxDelay)) : windowed.settings.maxDelay;

export function storeOf({ request, server }: QueryScenario, windowed: Trace, joined?: JoinTrace): Store {
  const { events, windows, timeMs } = windowed;
  const key = request.key ?? events.keys[0] ?? '';
  const windowsByEnd = new Map<number, number[]>();
  windows.endMs.forEach((endMs, id) => {
    if (events.keys[windows.key[id]] === key)
      windowsByEnd.set(endMs, [...(windowsByEnd.get(endMs) ?? []), id]);
  });
  return {
    windowed,
    joined,
    clockMs: clockOf(windowed),
    key,
    windowsByEnd,
    firstMs: min(timeMs, (ms, step) => (isEvent(events, step) ? ms : undefined)) ?? Infinity,
    floorMs: delayOf({ windowed, joined }) + (server.freshnessMargin ?? Infinity),
  };
}

/** How many steps have arrived by an instant, that instant included. */
export const stepsBy = ({ clockMs }: Store, nowMs: number) => countBelow(clockMs, nowMs + 1);

export const watermarkBy = (store: Store, nowMs: number) =>
  watermarkAt(store.windowed, stepsBy(store, nowMs));

/** When the watermark first stands at or past an event time. */
export const reachedMs = ({ windowed, clockMs }: Store, timeMs: number) =>
  clockMs[countBelow(windowed.watermarkAfterMs, timeMs)] ?? Infinity;

/** When a window stops taking late events. */
export const closedMs = (store: Store, { endMs }: Span) =>
  reachedMs(store, endMs + latenessOf(store.windowed.settings));

export const lastEndedBy = ({ windowed }: Store, timeMs: number): Span =>
  ownWindows(windowed, timeMs - spanOf(windowed.settings.window), 0).at(-1)!;

/** The key's rows for a window, oldest first. A retraction is always followed by its replacement. */
export function rowsOf({ windowed: { windows, rows }, windowsByEnd }: Store, { endMs }: Span): number[] {
  const found = [];
  const [id] = windowsByEnd.get(endMs) ?? [];
  for (let row = windows.lastRow[id] ?? NONE; row !== NONE; row = rows.previous[row]) found.push(row);
  return found.reverse();
}

/** A fired window's value at an instant: its latest row's aggregate, or number of pairs. */
export function valueBy(store: Store, window: Span, nowMs: number): number | null {
  const { rows, settings } = store.windowed;
  const row = rowsOf(store, window).findLast((own) => store.clockMs[rows.after[own]] <= nowMs);
  if (row === undefined) return ['count', 'sum'].includes(settings.aggregate) ? 0 : null;
  return store.joined ? pairsIn(rows, row) : finiteOrNull(rows.value[row]);
}

/** The side of a join whose own watermark has passed a window, and how many of its events the window holds. */
export function fasterSideBy(store: Store, { endMs }: Span, nowMs: number) {
  const joined = store.joined!;
  const position = stepsBy(store, nowMs);
  const side = sideLinesOf(joined).findIndex((marksMs) => marksMs[position - 1] >= endMs);
  if (side < 0) return undefined;
  const members = (store.windowsByEnd.get(endMs) ?? []).flatMap((id) =>
    membersOf(store.windowed, id, position),
  );
  return { side, events: members.filter((step) => joined.side[step] === side).length };
}

const stragglersOf = once(({ verdict }: Trace) =>
  [...verdict.keys()].filter((step) => verdict[step] === Verdict.late || verdict[step] === Verdict.dropped),
);

/** The key's events that belong in a window, and had come too late for it by an instant. */
export function missedBy(
  { windowed, clockMs, key }: Store,
  { startMs, endMs }: Span,
  nowMs: number,
): number[] {
  const { events, timeMs, watermarkBeforeMs, settings } = windowed;
  return stragglersOf(windowed).filter(
    (step) =>
      events.keys[events.key[step]] === key &&
      startMs <= timeMs[step] &&
      timeMs[step] < endMs &&
      watermarkBeforeMs[step] >= endMs + latenessOf(settings) &&
      clockMs[step] <= nowMs,
  );
}
