import { endTrimOf } from '../engines/engines';
import { idOf } from '../model/events';
import { CHANGES, TIMINGS, Verdict, type Trace } from '../model/trace';
import { taskOf } from './tasks';

export const finiteOrNull = (value: number) => (Number.isFinite(value) ? value : null);

/** A row as plain JSON, with its end as the engine reports it. This is also the record for an output topic. */
export function rowJson(trace: Trace, row: number) {
  const { rows, windows, events, settings } = trace;
  return {
    after: rows.after[row],
    key: events.keys[windows.key[rows.window[row]]],
    ...(trace.task && { partition: taskOf(trace, rows.window[row]) }),
    startMs: finiteOrNull(rows.startMs[row]),
    endMs: finiteOrNull(rows.endMs[row] - (endTrimOf(settings) ?? 0)),
    count: rows.count[row],
    value: finiteOrNull(rows.value[row]),
    timing: TIMINGS[rows.timing[row]],
    change: CHANGES[rows.change[row]],
  };
}

type Judged = Pick<Trace, 'verdict' | 'events'>;

export const idsWith = ({ verdict, events }: Judged, code: number) =>
  [...verdict.keys()].filter((step) => verdict[step] === code).map((step) => idOf(events, step));

export const droppedIds = (trace: Judged) => idsWith(trace, Verdict.dropped);
