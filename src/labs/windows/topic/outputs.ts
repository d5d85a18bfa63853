import { nameOf } from '../../../core/windows/events';
import { rowsAt } from '../../../core/windows/position';
import { rowJson } from '../../../core/windows/rows';
import { Verdict, type Trace } from '../../../core/windows/trace';
import { writeEventValue } from '../../../protocol/event';
import type { NewRecord } from '../../../protocol/log';

/** The rows emitted by a position, keyed as their events were. */
export const rowRecords = (trace: Trace, position: number): NewRecord[] =>
  Array.from({ length: rowsAt(trace, position) }, (_, row) => {
    const { key, after, ...fields } = rowJson(trace, row);
    return { partition: 0, key, value: JSON.stringify(fields) };
  });

/** The events that no window took, written as events again so that another job can read them. */
export function sideRecords({ verdict, events }: Trace, position: number): NewRecord[] {
  const records: NewRecord[] = [];
  for (let step = 0; step < position; step++) {
    if (verdict[step] !== Verdict.dropped) continue;
    const amount = events.value?.[step];
    const value = Number.isNaN(amount) ? undefined : amount;
    const event = { timeMs: events.timeMs[step], label: nameOf(events, step), value };
    records.push({ partition: 0, key: events.keys[events.key[step]], value: writeEventValue(event) });
  }
  return records;
}
