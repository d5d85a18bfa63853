import { sidesAt } from '../join/position';
import { holdersOf, type Holder } from '../join/holders';
import { delaysOf } from '../join/run';
import { countBelow } from '../columns';
import { lanesAt } from '../streaming';
import { booksOf } from './exchange';
import type { Moment } from './moments';
import { rowsOf, stepsBy, watermarkBy } from './store';
import type { Attempt, QueryTrace } from './trace';

export type Cause =
  /** This step took the watermark past the end of the wanted window. */
  | { type: 'fired'; step: number }
  /** The wanted window has not fired, as these sides or partitions are short of its end. */
  | { type: 'held'; holders: Holder[] }
  | { type: 'floor' }
  /** The deadline is too short for the way there, or there and back. */
  | { type: 'network' }
  /** The server kept too little back for the way home. */
  | { type: 'margin' }
  /** These late events changed the row. */
  | { type: 'revised'; steps: number[] }
  /** A second, different answer: the caller adds it, or overwrites the first. */
  | { type: 'adds' | 'overwrites' }
  /** A second answer that the caller has had before. */
  | { type: 'repeat' };

export const firingStep = ({ store, wanted }: QueryTrace) =>
  countBelow(store.windowed.watermarkAfterMs, wanted.endMs);

/** Whether the wanted window has fired by an instant, and by whose doing. */
export function standingBy(trace: QueryTrace, nowMs: number): Extract<Cause, { type: 'fired' | 'held' }> {
  const { store, wanted } = trace;
  const { windowed, joined } = store;
  const watermarkMs = watermarkBy(store, nowMs);
  if (watermarkMs >= wanted.endMs) return { type: 'fired', step: firingStep(trace) };
  const position = stepsBy(store, nowMs);
  const lanes = joined
    ? sidesAt(joined, position)
    : windowed.settings.partitions > 1
      ? lanesAt(windowed, position)
      : [{ watermarkMs }];
  const delaysMs = joined ? delaysOf(joined) : lanes.map(() => windowed.settings.maxDelay);
  return {
    type: 'held',
    holders: holdersOf(
      lanes.map((lane) => lane.watermarkMs),
      delaysMs,
      wanted.endMs,
    ),
  };
}

export function causeOfResponse(trace: QueryTrace, { response: { reason, servedMs } }: Attempt) {
  if (reason === 'expired') return { type: 'network' } as const;
  return reason === 'too-old' ? ({ type: 'floor' } as const) : standingBy(trace, servedMs);
}

export const causeOfLateness = ({ request }: QueryTrace) =>
  ({ type: 2 * request.network >= request.deadline ? 'network' : 'margin' }) as const;

/** What the caller does with a full answer that is not its first. */
export function causeOfBooking(trace: QueryTrace, index: number) {
  const { response } = trace.attempts[index];
  const before = booksOf({ ...trace, attempts: trace.attempts.slice(0, index) });
  if (response.status !== 'fresh' || before.answers === 0) return undefined;
  if (before.entries.includes(response.value ?? 0)) return { type: 'repeat' } as const;
  return { type: trace.request.idempotent ? 'overwrites' : 'adds' } as const;
}

export function causeOfRevision({ store, wanted }: QueryTrace, { atMs }: Moment) {
  const steps = rowsOf(store, wanted)
    .map((row) => store.windowed.rows.after[row])
    .filter((step) => store.clockMs[step] === atMs);
  return { type: 'revised' as const, steps: [...new Set(steps)] };
}
