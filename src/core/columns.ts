import { quickselect } from 'd3-array';

type Column = Int32Array | Float64Array | Uint8Array;

export function resized<Kind extends Column>(column: Kind, capacity: number): Kind {
  if (capacity <= column.length) return column.subarray(0, capacity) as Kind;
  const longer = new (column.constructor as new (length: number) => Kind)(capacity);
  longer.set(column);
  return longer;
}

/** Gives every column of a table this capacity, in place. */
export function resize<Table extends object>(table: Table, capacity: number): Table {
  const columns = table as Record<string, Column | number>;
  for (const [name, column] of Object.entries(columns)) {
    if (typeof column !== 'number') columns[name] = resized(column, capacity);
  }
  return table;
}

export const ints = () => new Int32Array(16);
export const floats = () => new Float64Array(16);
export const bytes = () => new Uint8Array(16);

/** The first place in a rising column, or a stretch of it, that is not below a bound. */
export function countBelow(rising: ArrayLike<number>, bound: number, low = 0, high = rising.length): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle] < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The place, from 0, of a percentile among so many sorted values. */
export const rankOf = (share: number, count: number) => Math.max(0, Math.ceil(share * count - 1e-6) - 1);

/** The least value that this share of the values do not exceed; 0 if there are none. Reorders them. */
export function percentile(values: Float64Array, share: number): number {
  const rank = rankOf(share, values.length);
  return values.length
    ? quickselect(values, rank, 0, values.length - 1, (a, b) => Number(a) - Number(b))[rank]
    : 0;
}
