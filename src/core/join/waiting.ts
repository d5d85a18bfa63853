// The windows of a join that have not fired, and the events that wait in them.
import { latest } from '../cache';
import {
  NONE,
  Verdict,
  membersOf,
  phaseAt,
  windowsOf,
  type Span,
  type Trace as WindowsTrace,
} from '../streaming';
import { pairedFrom, sidesAt } from './position';
import { holdersOf } from './holders';
import { delaysOf } from './run';
import type { JoinTrace } from './trace';

export interface OpenWindow extends Span {
  key: number;
  /** The steps of its events on each side, left first. */
  sides: [number[], number[]];
}

/** The window that a session has become by a position. */
export function standingWindow({ windows }: WindowsTrace, id: number, position: number): number {
  while (windows.mergedInto[id] !== NONE && windows.closedAt[id] < position) id = windows.mergedInto[id];
  return id;
}

const cachedOpen = latest<Map<number, OpenWindow | undefined>>();

/** A window at a position, unless it has fired. */
export function openWindow(trace: JoinTrace, id: number, position: number): OpenWindow | undefined {
  const known = cachedOpen(trace, position, () => new Map());
  if (known.has(id)) return known.get(id);
  const windowed = trace.windowed!;
  const phase = phaseAt(windowed, id, position);
  let open: OpenWindow | undefined;
  if (phase?.state === 'filling') {
    open = { startMs: phase.startMs, endMs: phase.endMs, key: 0, sides: [[], []] };
    for (const step of membersOf(windowed, id, position)) {
      open.sides[trace.side[step]].push(step);
      open.key = trace.events.key[step];
    }
  }
  known.set(id, open);
  return open;
}

/** Every window that has not fired, in the order in which they opened. */
export function* openWindows(trace: JoinTrace, position = trace.steps): Generator<OpenWindow, void> {
  const windows = trace.windowed?.windows;
  for (let id = 0; windows && id < windows.length && windows.openedAt[id] < position; id++) {
    const closed = windows.closedAt[id] !== NONE && windows.closedAt[id] < position;
    const open = !closed && openWindow(trace, id, position);
    if (open) yield open;
  }
}

/** An event's windows that have not fired, the first to end first. */
export function openWindowsOf(trace: JoinTrace, step: number, position: number): OpenWindow[] {
  const { windowed } = trace;
  return (windowed ? windowsOf(windowed, step) : [])
    .flatMap((id) => openWindow(trace, standingWindow(windowed!, id, position), position) ?? [])
    .sort((a, b) => a.endMs - b.endMs);
}

export const holdsPair = ({ sides }: OpenWindow) => sides.every((steps) => steps.length > 0);

/** The first window in which a pair is waiting to come out. */
export function firstWaiting(trace: JoinTrace, position = trace.steps): OpenWindow | undefined {
  if (sidesAt(trace, position).some(({ watermarkMs }) => watermarkMs === -Infinity)) return undefined;
  for (const open of openWindows(trace, position)) if (holdsPair(open)) return open;
  return undefined;
}

export const holdersAt = (trace: JoinTrace, position: number, { endMs }: Span) =>
  holdersOf(
    sidesAt(trace, position).map(({ watermarkMs }) => watermarkMs),
    delaysOf(trace),
    endMs,
  );

/** `waiting`: it shares a window with its match, and that window has not fired. */
export function fateOf(trace: JoinTrace, step: number, position = trace.steps) {
  if (trace.verdict[step] === Verdict.dropped) return 'dropped';
  if (pairedFrom(trace)[step] <= position) return 'paired';
  return openWindowsOf(trace, step, position).some(holdsPair) ? 'waiting' : 'no pair';
}
