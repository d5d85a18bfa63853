import { once } from '../../cache';
import { Change, NONE, type Trace } from '../model/trace';

/** The windows that an event joined. A session among them may since have merged: see `mergedInto`. */
export function windowsOf({ joined, inherited }: Trace, step: number): number[] {
  const own = [...joined.window.subarray(joined.from[step], joined.from[step + 1])];
  for (const [id, steps] of inherited) if (steps.includes(step)) own.push(id);
  return own;
}

const indexOf = once(({ joined, windows, steps }: Trace) => {
  const from = new Int32Array(windows.length + 2);
  for (let index = 0; index < joined.window.length; index++) from[joined.window[index] + 2]++;
  for (let id = 2; id < from.length; id++) from[id] += from[id - 1];
  const members = new Int32Array(joined.window.length);
  for (let step = 0, index = 0; step < steps; step++) {
    for (; index < joined.from[step + 1]; index++) members[from[joined.window[index] + 1]++] = step;
  }
  const parts = new Map<number, number[]>();
  windows.mergedInto.forEach((id, part) => id !== NONE && parts.set(id, [...(parts.get(id) ?? []), part]));
  return { from, members, parts };
});

/** The events that joined this very window, and not a session merged into it. */
export function ownMembers(trace: Trace, id: number): Int32Array {
  const { from, members } = indexOf(trace);
  return members.subarray(from[id], from[id + 1]);
}

/** The sessions that were merged to make this one. */
export const partsOf = (trace: Trace, id: number): readonly number[] => indexOf(trace).parts.get(id) ?? [];

/** The first `held` events of a window, less those already sent in a discarding pane. */
function gather(trace: Trace, id: number, held: number, sentIn: (id: number) => number): number[] {
  const { windows, rows, inherited } = trace;
  const found: number[] = [];
  const queue = [id];
  for (const next of queue) {
    const own = ownMembers(trace, next);
    const older = windows.size[next] - own.length;
    const sent = sentIn(next);
    const last = next === id ? held - older : own.length;
    for (let index = sent === NONE ? 0 : rows.held[sent] - older; index < last; index++)
      found.push(own[index]);
    if (sent !== NONE) continue;
    for (const step of inherited.get(next) ?? []) found.push(step);
    queue.push(...partsOf(trace, next));
  }
  return found.sort((a, b) => a - b);
}

/** The steps of the events in a window at a position, in arrival order. */
export const membersOf = (trace: Trace, id: number, position = trace.steps): number[] =>
  gather(trace, id, trace.windows.size[id], () => NONE).filter((step) => step < position);

/** The steps of the events in a row, in arrival order. */
export function rowMembers(trace: Trace, row: number): number[] {
  const { rows, windows, settings } = trace;
  if (rows.change[row] === Change.tombstone) return [];
  const id = rows.window[row];
  return gather(trace, id, rows.held[row], (part) =>
    settings.panes !== 'discarding' ? NONE : part === id ? rows.previous[row] : windows.lastRow[part],
  );
}
