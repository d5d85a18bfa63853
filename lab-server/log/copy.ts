import type { Log, LogRecord } from '../../src/protocol/log';
import { readRange } from '../../src/protocol/read-range';

const AT_ONCE = 100;

/** A topic on its way from one log to another. */
export interface TopicCopy {
  /** The next offset of each partition. */
  ends: number[];
  /** The committed records, with each partition's in order. */
  records: AsyncIterable<LogRecord[]>;
}

export interface Loadable {
  /** Puts the copy in place of any topic of that name, with the same bytes at the same offsets. */
  load(topic: string, copy: TopicCopy): Promise<void>;
}

/** Undefined if there is no such topic. */
export async function copyOf(log: Log, topic: string): Promise<TopicCopy | undefined> {
  const partitions = (await log.describe(topic))?.partitions;
  if (!partitions) return undefined;
  const starts = partitions.map(({ offsetMin }) => offsetMin);
  const ends = partitions.map(({ offsetMax }) => offsetMax);
  return { ends, records: readRange((from) => log.read(topic, from), starts, ends) };
}

/** Works on many at once, so that they share round trips and flushes. A failure is thrown once all work has stopped. */
export async function forMany<Item>(items: Iterable<Item>, work: (item: Item) => Promise<unknown>) {
  const queue = [...items].reverse();
  const failures: unknown[] = [];
  const workOn = async () => {
    while (queue.length > 0 && failures.length === 0)
      await work(queue.pop()!).catch((error) => failures.push(error));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, workOn));
  if (failures.length > 0) throw failures[0];
}

/** Copies every topic, and gives their count. */
export async function copyLog(source: Log, target: Loadable) {
  const topics = await source.topics('');
  await forMany(topics.keys(), async (topic) => target.load(topic, (await copyOf(source, topic))!));
  return topics.size;
}
