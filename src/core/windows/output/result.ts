import { refuse } from '../../problem';
import {
  Change,
  LIMITS,
  Verdict,
  droppedIds,
  idOf,
  idsWith,
  rowJson,
  rowMembers,
  taskOf,
  type Trace,
} from '../../streaming';
import { counted } from '../../words';

const compare = <Value>(a: Value, b: Value) => (a < b ? -1 : a > b ? 1 : 0);

/** The rows and drops in the form of the engines' recordings. Other settings add fields only when used. */
export function resultOf(trace: Trace) {
  const { settings, events, rows } = trace;
  if (rows.count.reduce((sum, count) => sum + count, 0) > LIMITS.memberships)
    refuse(
      [],
      `The rows would list more than ${counted(LIMITS.memberships, 'event')} in all. Emit fewer rows, or ask for the tables.`,
    );
  const timed = settings.engine === 'beam' || settings.early || settings.window.type === 'global';
  const outputs = Array.from(rows.after, (_, row) => {
    const { after, key, startMs, endMs, value, timing } = rowJson(trace, row);
    return {
      after,
      key,
      startMs,
      endMs,
      events: rowMembers(trace, row).map((step) => idOf(events, step)),
      ...(trace.task && { partition: taskOf(trace, rows.window[row]) }),
      ...(timed && { timing }),
      ...(settings.aggregate !== 'count' && { value }),
      ...(rows.change[row] === Change.retraction && { retraction: true }),
    };
  });
  outputs.sort(
    (a, b) =>
      a.after - b.after ||
      compare(a.key, b.key) ||
      compare(a.startMs, b.startMs) ||
      compare(a.endMs, b.endMs) ||
      (settings.engine === 'kafka-streams' ? a.events.length - b.events.length : 0),
  );
  const dropped = droppedIds(trace);
  return {
    outputs,
    dropped,
    ...(settings.latePolicy === 'side-output' && { sideOutput: dropped }),
    ...(settings.clockGuard && { setAside: idsWith(trace, Verdict.setAside) }),
  };
}
