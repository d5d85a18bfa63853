import { inArrivalOrder } from './arrival';
import type { Send } from './lab';
import { SOCKET_LIMITS } from './limits';
import type { Log, LogRecord, NewRecord } from './log';

/** All that a topic holds, in arrival order. */
export async function readWhole(source: Pick<Log, 'read'>, topic: string) {
  const partitions: LogRecord[][] = [];
  for (let from: number[] = []; ;) {
    const slices = (await source.read(topic, from)) ?? [];
    slices.forEach(({ records }, partition) => (partitions[partition] ??= []).push(...records));
    if (slices.every(({ next, end }) => next >= end)) return inArrivalOrder(partitions);
    from = slices.map(({ next }) => next);
  }
}

interface Target {
  /** False if the topic was there already. */
  createTopic(topic: string, partitions: number): Promise<boolean>;
  append(topic: string, records: readonly NewRecord[], send: Send): Promise<void>;
}

/** Copies the topics that the target lacks, and gives their names. Records keep their offsets and their order. */
export async function copyTopics(
  source: Pick<Log, 'read'> & { topics(): Promise<Map<string, number>> },
  target: Target,
) {
  const copied = [];
  for (const [topic, partitions] of await source.topics()) {
    const records = await readWhole(source, topic);
    if (!(await target.createTopic(topic, partitions))) continue;
    const unsent = records.map(({ partition, key, value, headers }) => ({ partition, key, value, headers }));
    while (unsent.length > 0) {
      await target.append(topic, unsent.splice(0, SOCKET_LIMITS.recordsPerMessage), {
        id: `copy${unsent.length}`,
      });
    }
    copied.push(topic);
  }
  return copied;
}
