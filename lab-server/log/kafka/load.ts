import { randomUUID } from 'node:crypto';
import type { Kafka, Message, Producer } from 'kafkajs';
import { InputError } from '../../../src/core/problem';
import type { Log, LogRecord } from '../../../src/protocol/log';
import type { TopicCopy } from '../copy';
import { patiently } from './leaders';
import { toMessage } from './records';

/** Well under the 1 MB that a broker takes in one batch. */
const BYTES_PER_WRITE = 250_000;
const FILLERS_PER_WRITE = 10_000;
const FILLER = { key: null, value: null };

function* inWrites(fillers: number) {
  for (let left = fillers; left > 0; left -= FILLERS_PER_WRITE) yield Math.min(left, FILLERS_PER_WRITE);
}

/**
 * Writes a new topic so that each record gets the offset that it had. Kafka cannot be told to skip offsets,
 * so they are used up: by fillers that are then trimmed or aborted, and by the marker that ends a transaction.
 */
class Loader {
  #producer: Producer | undefined;
  /** For each partition: the offset that follows, and the records up to it that are still to be written. */
  readonly #partitions;

  constructor(
    private readonly log: Log,
    private readonly client: () => Promise<Kafka>,
    private readonly topic: string,
    partitions: number,
  ) {
    this.#partitions = Array.from({ length: partitions }, () => ({
      next: 0,
      held: [] as LogRecord[],
      bytes: 0,
    }));
  }

  async add(record: LogRecord) {
    const state = this.#partitions[record.partition];
    const bytes = Buffer.byteLength(JSON.stringify(record));
    if (record.offset > state.next || state.bytes + bytes > BYTES_PER_WRITE)
      await this.writeUpTo(record.partition, record.offset);
    state.held.push(record);
    state.bytes += bytes;
    state.next = record.offset + 1;
  }

  async writeUpTo(partition: number, offset: number) {
    const { next, held } = this.#partitions[partition];
    const gap = offset - next;
    if (next === 0 && gap > 0) await this.#startAt(partition, offset);
    else if (gap === 1) await this.#transact(partition, [held.map(toMessage)], 'commit');
    else {
      if (held.length > 0) await this.log.append(this.topic, held);
      const fillers = Array.from(inWrites(gap - 1), (count) => Array<Message>(count).fill(FILLER));
      if (gap > 1) await this.#transact(partition, fillers, 'abort');
    }
    Object.assign(this.#partitions[partition], { next: offset, held: [], bytes: 0 });
    // A marker is written a moment after its transaction has ended.
    if (gap > 0) await this.expectEnds((at) => (at === partition ? offset : undefined));
  }

  async expectEnds(endOf: (partition: number) => number | undefined) {
    const isThere = await patiently(async () => {
      const { partitions } = (await this.log.describe(this.topic)) ?? {};
      return !!partitions?.every(({ partition, offsetMax }) => offsetMax === (endOf(partition) ?? offsetMax));
    });
    if (!isThere) throw new InputError('another client wrote to it meanwhile');
  }

  close = () => this.#producer?.disconnect();

  async #startAt(partition: number, offset: number) {
    const filler = { ...FILLER, partition, timestampMs: Date.now() };
    for (const count of inWrites(offset)) await this.log.append(this.topic, Array(count).fill(filler));
    const admin = (await this.client()).admin();
    try {
      await admin.connect();
      // kafkajs trims only a topic that it has already looked at.
      await admin.fetchTopicOffsets(this.topic);
      await admin.deleteTopicRecords({
        topic: this.topic,
        partitions: [{ partition, offset: String(offset) }],
      });
    } finally {
      await admin.disconnect();
    }
  }

  async #transact(partition: number, writes: Message[][], end: 'commit' | 'abort') {
    this.#producer ??= (await this.client()).producer({
      transactionalId: `tidemark-${randomUUID()}`,
      allowAutoTopicCreation: false,
      createPartitioner: () => (sent) => sent.message.partition!,
      retry: { retries: 12, initialRetryTime: 20, maxRetryTime: 2000 },
    });
    await this.#producer.connect();
    const transaction = await this.#producer.transaction();
    for (const messages of writes)
      await transaction.send({ topic: this.topic, messages: messages.map((one) => ({ ...one, partition })) });
    await transaction[end]();
  }
}

export async function loadTopic(log: Log, client: () => Promise<Kafka>, topic: string, copy: TopicCopy) {
  const loader = new Loader(log, client, topic, copy.ends.length);
  try {
    // What an interrupted copy left would shift every offset.
    await log.deleteTopic(topic);
    if (!(await log.createTopic(topic, copy.ends.length))) throw new InputError('it was made meanwhile');
    for await (const records of copy.records) for (const record of records) await loader.add(record);
    for (const [partition, end] of copy.ends.entries()) await loader.writeUpTo(partition, end);
    await loader.expectEnds((partition) => copy.ends[partition]);
  } catch (cause) {
    throw new InputError(`${topic} could not be copied to Kafka (${(cause as Error).message}).`, { cause });
  } finally {
    await loader.close();
  }
}
