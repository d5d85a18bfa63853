import { inTimeOrder } from '../windows/order';

export interface Rows {
  timeMs: Float64Array;
  arrivalMs?: Float64Array;
  offset?: Float64Array;
  partition?: Int32Array;
}

export interface Order {
  /** The row of the file for each arrival. Undefined if the file is in that order already. */
  rows?: Int32Array;
  /** How it was found, as a sentence. */
  basis: string;
}

function runs(values: Float64Array, direction: number) {
  for (let row = 1; row < values.length; row++)
    if (direction * (values[row] - values[row - 1]) < 0) return false;
  return true;
}
const rises = (values: Float64Array) => runs(values, 1);
const falls = (values: Float64Array) => runs(values, -1);

/** A row with no value takes that of the row before it. */
function gapless(values: Float64Array) {
  let last = values.find((value) => !Number.isNaN(value)) ?? 0;
  return values.map((value) => (Number.isNaN(value) ? last : (last = value)));
}

/** Each partition's rows in offset order, in the places that the partition has in the file. */
function byOffset(
  rows: Int32Array,
  offset: Float64Array,
  partition: Int32Array | undefined,
  partitions: number,
) {
  const laneOf = (row: number) => partition?.[row] ?? 0;
  const lastOffset = new Float64Array(partitions).fill(-Infinity);
  if (rows.every((row) => lastOffset[laneOf(row)] <= (lastOffset[laneOf(row)] = offset[row]))) return rows;
  const { from, steps } = inTimeOrder(rows, offset, partitions, laneOf);
  return rows.map((row) => steps[from[laneOf(row)]++]);
}

/** The order in which the rows arrived. Tools dump a topic partition by partition, or newest first. */
export function arrivalOrderOf({ timeMs, arrivalMs, offset, partition }: Rows, partitions: number): Order {
  const inFile = new Int32Array(timeMs.length);
  for (let row = 0; row < inFile.length; row++) inFile[row] = row;
  if (!arrivalMs && !offset) {
    const none = 'There is no arrival time';
    if (timeMs.length < 3 || rises(timeMs) === falls(timeMs))
      return { basis: `${none}, so the order of the rows is taken as the order of arrival.` };
    const blind =
      'If it was sorted for export, its real delays cannot be seen: export it with arrival times, or in arrival order.';
    return rises(timeMs)
      ? { basis: `${none}, and the file is in order of event time. ${blind}` }
      : {
          rows: inFile.reverse(),
          basis: `${none}, and the file runs from newest to oldest, so it is read backwards. ${blind}`,
        };
  }
  const dueMs = arrivalMs && gapless(arrivalMs);
  // Rows that share an arrival time keep their order, which in a file that is newest first is upwards.
  const isBackwards = !!dueMs && !rises(dueMs) && falls(dueMs);
  if (isBackwards) inFile.reverse();
  let rows = offset ? byOffset(inFile, gapless(offset), partition, partitions) : inFile;
  if (dueMs) {
    const newestMs = new Float64Array(partitions).fill(-Infinity);
    // A producer's clock can step back, but no record overtakes another in its partition.
    if (offset) {
      for (const row of rows) {
        const lane = partition?.[row] ?? 0;
        dueMs[row] = newestMs[lane] = Math.max(newestMs[lane], dueMs[row]);
      }
    }
    const isSorted = rows.every((row, place) => !place || dueMs[rows[place - 1]] <= dueMs[row]);
    // An array's sort is stable, and merges the long runs of a dump in one pass.
    if (!isSorted) rows = Int32Array.from(Array.from(rows).sort((a, b) => dueMs[a] - dueMs[b]));
  }
  const basis = !offset
    ? 'Events are put in order of arrival time.'
    : `Events are in offset order within each partition${dueMs ? ', and partitions are merged by arrival time' : ''}.`;
  return { rows: rows === inFile && !isBackwards ? undefined : rows, basis };
}
