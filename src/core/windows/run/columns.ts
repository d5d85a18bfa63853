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
