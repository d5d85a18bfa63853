import { batched } from '../../batched';
import type { Cluster } from './cluster';
import { CODE, errorFor, unavailable } from './codes';
import { WRITE_TIMEOUT_MS as timeout } from './connection';
import { patiently } from './leaders';

type Change = { topic: string; partitions: number | 'none' };

export const topicSettings = (replicas: number) => ({
  // The broker unpacks what other producers compress, so a small batch cannot swell in this process.
  'compression.type': 'uncompressed',
  'retention.ms': '-1',
  'min.insync.replicas': replicas === 3 ? '2' : '1',
});

function newTopic({ topic, partitions }: Change, brokers: number) {
  const replicationFactor = Math.min(3, brokers);
  const configEntries = Object.entries(topicSettings(replicationFactor)).map(([name, value]) => ({
    name,
    value,
  }));
  return { topic, numPartitions: partitions, replicationFactor, configEntries };
}

/** Makes or deletes a topic, in one request with all others that wait. False if it was so already. */
export function topicChanger(cluster: Cluster) {
  const request = batched<Change, number>(
    async (jobs) => {
      const changes = jobs.map(({ input }) => input);
      const doomed = changes.filter(({ partitions }) => partitions === 'none').map(({ topic }) => topic);
      const made = changes
        .filter(({ partitions }) => partitions !== 'none')
        .map((change) => newTopic(change, cluster.addresses.size));
      const results = await cluster
        .request(
          { lane: 'topics', writes: true },
          cluster.addresses.get(cluster.controllerId),
          async (broker) => [
            ...(made.length > 0 ? (await broker.createTopics({ topics: made, timeout })).topicErrors : []),
            ...(doomed.length > 0
              ? (await broker.deleteTopics({ topics: doomed, timeout })).topicErrors
              : []),
          ],
        )
        .catch((cause) => Promise.reject(unavailable(cause)));
      const codes = new Map(results.map(({ topic, errorCode }) => [topic, errorCode]));
      for (const job of jobs) job.resolve(codes.get(job.input.topic) ?? -1);
    },
    ({ topic }) => topic,
  );

  return async (change: Change) => {
    const shouldExist = change.partitions !== 'none';
    const code = await request(change);
    if (code !== CODE.none && code !== (shouldExist ? CODE.topicExists : CODE.unknownTopic))
      throw errorFor(code);
    // The controller answers before the brokers have heard.
    const isKnown = await patiently(async () => {
      await cluster.refresh(change.topic);
      return cluster.topics.has(change.topic) === shouldExist;
    });
    if (!isKnown) throw errorFor(CODE.noLeader);
    return code === CODE.none;
  };
}
