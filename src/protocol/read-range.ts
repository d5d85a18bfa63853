import type { Slice } from './log';
import { noTopic } from './log-error';

/**
 * The records from one offset of each partition up to another, a slice of each partition at a time.
 * A partition ends early at a transaction that is still open.
 */
export async function* readRange(
  read: (from: readonly number[]) => Promise<Slice[] | undefined>,
  starts: readonly number[],
  ends: readonly number[],
) {
  for (let from = starts; from.some((offset, partition) => offset < ends[partition]);) {
    const slices = await read(from);
    if (!slices) throw noTopic();
    yield slices
      .flatMap(({ records }) => records)
      .filter(({ partition, offset }) => offset < ends[partition]);
    from = slices.map(({ next, end }, partition) =>
      next < Math.min(end, ends[partition]) ? next : Math.max(end, ends[partition] ?? 0),
    );
  }
}
