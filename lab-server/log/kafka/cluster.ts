import type { PartitionMetadata } from 'kafkajs';
import type { TopicChange } from '../../../src/protocol/log';
import { batched } from '../../batched';
import { unavailable } from './codes';
import { openConnection, type Connection } from './connection';
import type { KafkaSettings } from './settings';

/** The request never left, so sending it again is safe. */
export class NotSent extends Error {}

export const EVERY_TOPIC = Symbol();

/** A connection serves one request at a time, so each caller names a lane of its own, and has a connection for it. */
export interface Lane {
  lane: string;
  /**
   * A write has no time limit. A broker that has stalled may still carry it out, so a repeat would double it.
   * It is given up only when the connection breaks, or the cluster has dropped the broker.
   */
  writes?: boolean;
}

/** Which brokers there are, which of them leads each partition, and the connections to them. */
export class Cluster {
  id = '';
  controllerId = -1;
  readonly topics = new Map<string, PartitionMetadata[]>();
  addresses = new Map<number, string>();
  /** Brokers learn of a change at different moments. Asking only one keeps our view from going backwards. */
  #informant: string | undefined;
  #closed = false;
  readonly #connections = new Map<string, Connection>();

  constructor(
    private readonly settings: () => KafkaSettings,
    private readonly onChange: (topic: string, change: TopicChange) => void,
  ) {}

  /** Asks afresh about a topic, and about the brokers. */
  readonly refresh = batched<string | typeof EVERY_TOPIC>(async (jobs) => {
    const wanted = new Set(jobs.map(({ input }) => input));
    const asked = wanted.has(EVERY_TOPIC) ? undefined : ([...wanted] as string[]);
    const { clusterId, controllerId, brokers, topicMetadata } = await this.#ask(asked ?? []);
    this.id = clusterId;
    this.controllerId = controllerId;
    const before = this.addresses;
    this.addresses = new Map(brokers.map(({ nodeId, host, port }) => [nodeId, `${host}:${port}`]));
    for (const [id, address] of before) {
      if (this.addresses.has(id)) continue;
      this.#connections.forEach((connection, key) => key.endsWith(` ${address}`) && connection.close());
    }

    const gone = new Set(asked ?? this.topics.keys());
    for (const { topic, partitionMetadata } of topicMetadata) {
      if (partitionMetadata.length === 0) continue;
      gone.delete(topic);
      const hasGrown = partitionMetadata.length !== this.topics.get(topic)?.length;
      this.topics.set(
        topic,
        partitionMetadata.sort((a, b) => a.partitionId - b.partitionId),
      );
      if (hasGrown) this.onChange(topic, 'changed');
    }
    for (const topic of gone) if (this.topics.delete(topic)) this.onChange(topic, 'deleted');
    for (const job of jobs) job.resolve();
  });

  /** Undefined if there is no such topic. */
  async partitionsOf(topic: string) {
    if (!this.topics.has(topic)) await this.refresh(topic);
    return this.topics.get(topic);
  }

  /** Without an address, the request goes to any broker. */
  async request<Reply>(
    { lane, writes }: Lane,
    address = this.#informant,
    send: (to: Connection) => Promise<Reply>,
  ) {
    const key = `${lane} ${address}`;
    let connection = this.#connections.get(key);
    try {
      if (!connection?.isConnected()) {
        connection?.close();
        connection = await openConnection(this.settings(), address ?? '', writes);
        this.#connections.set(key, connection);
      }
      if (this.#closed) throw new Error('The log is closed.');
    } catch (cause) {
      connection?.close();
      throw new NotSent((cause as Error).message);
    }
    return send(connection).catch((cause) => {
      this.#connections.delete(key);
      connection.close();
      throw cause;
    });
  }

  close() {
    this.#closed = true;
    this.#connections.forEach((connection) => connection.close());
  }

  async #ask(topics: string[]) {
    let failure: unknown;
    for (const address of new Set([
      this.#informant,
      ...this.settings().brokers,
      ...this.addresses.values(),
    ])) {
      if (!address || this.#closed) continue;
      try {
        const metadata = await this.request({ lane: 'metadata' }, address, (broker) =>
          broker.metadata(topics),
        );
        if (metadata.brokers.length === 0) throw new Error('it has no broker yet');
        this.#informant = address;
        return metadata;
      } catch (error) {
        // A broker that refuses us says more than one that is down.
        if (!failure || /ECONNREFUSED/.test(String(failure))) failure = error;
      }
    }
    throw unavailable(failure);
  }
}
