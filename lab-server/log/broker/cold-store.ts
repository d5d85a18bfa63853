import { join } from 'node:path';
import { sum } from 'd3-array';
import type { LogRecord } from '../../../src/protocol/log';
import type { TopicCopy } from '../copy';
import type { EmbeddedLog } from '../embedded';

export const brokerFolder = (dataDir: string) => join(dataDir, 'kafka');

/** In the broker's folder: an embedded log, with the topics for which the broker has no room. */
export const COLD_STORE_FILE = 'shelf.sqlite';

/** Shares of the partitions that the broker may hold. */
export const FULLNESS = {
  /** Above this, idle topics are offloaded. */
  high: 0.9,
  /** Offloading stops at this. */
  low: 0.8,
  /** Other clients cannot be served from the cold store, so their topics may fill it to here. */
  ceiling: 1.25,
};

class NotRestorable extends Error {}

const hasOddHeaders = ({ bytes }: LogRecord) =>
  Object.values(bytes?.headers ?? {}).some((values) => values.length > 1 || values[0] === null);

/** Skips a topic that could not be restored exactly: one with gaps, or with a header that is null or repeated. */
export async function offload(coldStore: EmbeddedLog, topic: string, { ends, records }: TopicCopy) {
  async function* plain() {
    let count = 0;
    for await (const some of records) {
      if (some.some(hasOddHeaders)) throw new NotRestorable();
      count += some.length;
      yield some;
    }
    if (count !== sum(ends)) throw new NotRestorable();
  }
  await coldStore.load(topic, { ends, records: plain() }).catch((error) => {
    if (!(error instanceof NotRestorable)) throw error;
  });
}

/** The first of these topics that have this many partitions between them. */
export function takePartitions(topics: Iterable<[topic: string, partitions: number]>, wanted: number) {
  const taken = [];
  for (const [topic, partitions] of topics) {
    if (wanted <= 0) break;
    taken.push(topic);
    wanted -= partitions;
  }
  return taken;
}
