import { countBelow } from '../../../core/columns';
import { Verdict, nameOf, rowJson, rowsAt, type Trace } from '../../../core/streaming';
import { writeEventValue } from '../../../protocol/event';
import type { NewRecord } from '../../../protocol/log';

/** What a run writes to a topic. */
export interface Output {
  /** How many records are due at the position. */
  due: number;
  /** A record of the whole run, due or not. Undefined past the last. */
  recordAt(place: number): NewRecord | undefined;
}

/** The rows, keyed as their events were. */
export const rowOutput = (trace: Trace, position: number): Output => ({
  due: rowsAt(trace, position),
  recordAt(row) {
    if (row >= trace.rows.length) return undefined;
    const { key, after, ...fields } = rowJson(trace, row);
    return { partition: 0, key, value: JSON.stringify(fields) };
  },
});

/** The events that no window took, written as events again so that another job can read them. */
export function sideOutput({ verdict, events }: Trace, position: number): Output {
  const steps = [...verdict.keys()].filter((step) => verdict[step] === Verdict.dropped);
  return {
    due: countBelow(steps, position),
    recordAt(place) {
      const step = steps[place];
      if (step === undefined) return undefined;
      const amount = events.value?.[step];
      const value = Number.isNaN(amount) ? undefined : amount;
      const event = { timeMs: events.timeMs[step], label: nameOf(events, step), value };
      return { partition: 0, key: events.keys[events.key[step]], value: writeEventValue(event) };
    },
  };
}
