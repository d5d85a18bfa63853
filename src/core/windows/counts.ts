import type { Trace } from './trace';

/** The first place in a rising column, or a stretch of it, that is not below a bound. */
export function countBelow(rising: ArrayLike<number>, bound: number, low = 0, high = rising.length): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle] < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many rows have been emitted, and how many windows opened, at a position. */
export const rowsAt = ({ rows }: Trace, position: number) => countBelow(rows.after, position);
export const windowsAt = ({ windows }: Trace, position: number) => countBelow(windows.openedAt, position);
