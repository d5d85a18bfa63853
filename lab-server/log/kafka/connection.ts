// This file and broker/segments.ts use private parts of kafkajs, so its version is pinned.
import type { Socket } from 'node:net';
import type { Assigner, Broker, BrokerMetadata, Cluster } from 'kafkajs';
import type { KafkaSettings } from './settings';

const READ_TIMEOUT_MS = 20_000;
/** How long a broker may take over a write. In effect for ever: a write that timed out may yet happen. */
export const WRITE_TIMEOUT_MS = 86_400_000;

type TopicErrors = Promise<{ topicErrors: { topic: string; errorCode: number }[] }>;

/** One broker. Its replies carry an error code for each topic or partition, and are never thrown. */
export interface Connection extends Pick<Broker, 'fetch' | 'produce' | 'isConnected'> {
  metadata(topics: string[]): Promise<BrokerMetadata & { clusterId: string; controllerId: number }>;
  listOffsets<Reply>(request: object): Promise<{ responses: { topic: string; partitions: Reply[] }[] }>;
  createTopics(request: { topics: object[]; timeout: number }): TopicErrors;
  deleteTopics(request: { topics: string[]; timeout: number }): TopicErrors;
  describeConfigs(request: { resources: { type: number; name: string }[] }): Promise<{
    resources: {
      resourceName: string;
      configEntries: { configName: string; configValue: string; configSource: number }[];
    }[];
  }>;
  listGroups(): Promise<{ errorCode: number; groups: { groupId: string }[] }>;
  /** With no topics, it answers for all. */
  offsetFetch(request: {
    groupId: string;
    topics: [];
  }): Promise<{ errorCode: number; responses: { topic: string }[] }>;
  close(): void;
}

interface Pool {
  send(request: { response: object }): Promise<unknown>;
  pool: {
    socket?: Socket;
    requestQueue: { pending: unknown[]; scheduleCheckPendingRequests(): void };
  }[];
}

export async function openConnection(
  settings: KafkaSettings,
  address: string,
  writes = false,
): Promise<Connection> {
  const { kafkaClient } = await import('./client');
  const retry = { retries: 0 };
  const client = kafkaClient({
    ...settings,
    brokers: [address],
    requestTimeout: writes ? WRITE_TIMEOUT_MS : READ_TIMEOUT_MS,
    retry,
  });

  // A producer caches every topic for ever, and a consumer needs a group. We need neither, only the cluster object
  // that kafkajs passes to a partition assigner.
  let cluster!: Cluster & { brokerPool: { seedBroker: Broker & { connectionPool: Pool } } };
  const keepCluster = (given: { cluster: Cluster }) => {
    cluster = given.cluster as typeof cluster;
    return {} as Assigner;
  };
  client.consumer({ groupId: 'unused', allowAutoTopicCreation: false, partitionAssigners: [keepCluster] });

  const brokerPool = cluster.brokerPool as typeof cluster.brokerPool & { createSeedBroker(): Promise<void> };
  await brokerPool.createSeedBroker();
  const broker = brokerPool.seedBroker;
  const { connectionPool } = broker;
  const close = () => connectionPool.pool.forEach(({ socket }) => socket?.destroy(new Error('closed')));

  for (const { requestQueue } of connectionPool.pool) {
    // Left alone, each connection runs a 1 ms timer for ever, with a negative delay that Node 24 warns of.
    const schedule = requestQueue.scheduleCheckPendingRequests.bind(requestQueue);
    requestQueue.scheduleCheckPendingRequests = () => requestQueue.pending.length > 0 && schedule();
  }
  await broker.connect().catch((error) => {
    close();
    throw error;
  });

  // kafkajs throws the first bad partition's error and drops the rest of the reply, which is other learners'.
  const send = connectionPool.send.bind(connectionPool);
  const parse = async (decoded: unknown) => decoded;
  connectionPool.send = (request) => send({ ...request, response: { ...request.response, parse } });
  return Object.assign(broker, { close }) as unknown as Connection;
}
