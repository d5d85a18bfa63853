import type { Log } from '../../src/protocol/log';

const TOPICS_AT_ONCE = 100;

async function copyTopic(source: Log, target: Log, topic: string, partitions: number) {
  // What an interrupted copy left would shift every offset.
  await target.deleteTopic(topic);
  await target.createTopic(topic, partitions);
  for (let from: number[] = []; ;) {
    const slices = (await source.read(topic, from)) ?? [];
    const records = slices.flatMap((slice) => slice.records);
    if (records.length === 0) return;
    await target.append(topic, records);
    from = slices.map(({ next }) => next);
  }
}

/** Copies every topic that is wanted, with offsets and timestamps unchanged, and gives their count. */
export async function copyLog(source: Log, target: Log, isWanted = (_topic: string) => true) {
  const topics = [...(await source.topics(''))].filter(([topic]) => isWanted(topic));
  const queue = topics.values();
  const copyRest = async () => {
    for (const [topic, partitions] of queue) await copyTopic(source, target, topic, partitions);
  };
  await Promise.all(Array.from({ length: TOPICS_AT_ONCE }, copyRest));
  return topics.length;
}
