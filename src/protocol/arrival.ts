import type { LogRecord } from './log';

const isBefore = (a: LogRecord, b: LogRecord) =>
  (a.timestampMs - b.timestampMs || (a.placeInSend ?? 0) - (b.placeInSend ?? 0)) < 0;

/** Merges partitions by timestamp, keeping offset order within each. */
export function inArrivalOrder(partitions: readonly (readonly LogRecord[])[]): LogRecord[] {
  const merged: LogRecord[] = [];
  const heads = partitions.filter(({ length }) => length > 0).map((records) => ({ records, at: 0 }));
  while (heads.length > 1) {
    let first = heads[0];
    for (const head of heads) if (isBefore(head.records[head.at], first.records[first.at])) first = head;
    merged.push(first.records[first.at++]);
    if (first.at === first.records.length) heads.splice(heads.indexOf(first), 1);
  }
  return merged.concat(...heads.map(({ records, at }) => records.slice(at)));
}
