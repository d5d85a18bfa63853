import { once } from '../cache';
import { rowsOf, valueBy } from './store';
import type { QueryTrace } from './trace';

export interface Moment {
  /** `ready`: the wanted window fires. `revised`: it emits again. */
  what: 'sent' | 'ready' | 'revised' | 'served' | 'gave-up' | 'landed';
  atMs: number;
  /** The attempt, from 0. The window's own moments have none. */
  attempt?: number;
}

const MOST_REVISIONS = 8;

/** The steps of the transport, in time order: position `n` has the first `n` done. */
export const momentsOf = once(({ attempts, store, wanted, readyMs }: QueryTrace): Moment[] => {
  const [firstMs, lastMs] = [attempts[0].sentMs, attempts.at(-1)!.landedMs];
  const rowTimes = rowsOf(store, wanted).map((row) => store.clockMs[store.windowed.rows.after[row]]);
  const revisions = [...new Set(rowTimes)]
    .filter((atMs) => atMs > Math.max(readyMs, firstMs) && atMs <= lastMs)
    .slice(0, MOST_REVISIONS)
    .filter((atMs) => valueBy(store, wanted, atMs) !== valueBy(store, wanted, atMs - 1));
  const moments: Moment[] = revisions.map((atMs) => ({ what: 'revised', atMs }));
  if (readyMs > firstMs && readyMs < Infinity) moments.push({ what: 'ready', atMs: readyMs });
  attempts.forEach(({ sentMs, deadlineMs, landedMs, inTime, response }, attempt) => {
    moments.push(
      { what: 'sent', atMs: sentMs, attempt },
      { what: 'served', atMs: response.servedMs, attempt },
    );
    if (!inTime) moments.push({ what: 'gave-up', atMs: deadlineMs, attempt });
    moments.push({ what: 'landed', atMs: landedMs, attempt });
  });
  return moments.sort((a, b) => a.atMs - b.atMs);
});
