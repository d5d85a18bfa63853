import { join } from 'node:path';
import { sum } from 'd3-array';
import type { LogRecord } from '../../../src/protocol/log';
import type { TopicCopy } from '../copy';
import type { EmbeddedLog } from '../embedded';

export const brokerFolder = (dataDir: string) => join(dataDir, 'kafka');

/** In the broker's folder: an embedded log, with the topics for which the broker has no room. */
export const SHELF_FILE = 'shelf.sqlite';

/** Shares of the partitions that the broker may hold. */
export const FULLNESS = {
  /** Idle topics are shelved from here, */
  crowded: 0.9,
  /** down to here. */
  roomy: 0.8,
  /** Other clients cannot be served from the shelf, so their topics may fill it to here. */
  brim: 1.25,
};

class NotPlain extends Error {}

const hasOddHeaders = ({ bytes }: LogRecord) =>
  Object.values(bytes?.headers ?? {}).some((values) => values.length > 1 || values[0] === null);

/** Leaves a topic that could not come back just as it is: it has gaps, or a header that is null or repeated. */
export async function shelve(shelf: EmbeddedLog, topic: string, { ends, records }: TopicCopy) {
  async function* plain() {
    let count = 0;
    for await (const some of records) {
      if (some.some(hasOddHeaders)) throw new NotPlain();
      count += some.length;
      yield some;
    }
    if (count !== sum(ends)) throw new NotPlain();
  }
  await shelf.load(topic, { ends, records: plain() }).catch((error) => {
    if (!(error instanceof NotPlain)) throw error;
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
