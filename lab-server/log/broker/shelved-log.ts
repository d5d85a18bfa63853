import { sort, sum } from 'd3-array';
import { InputError } from '../../../src/core/problem';
import { Listeners } from '../../../src/protocol/listeners';
import type { Log, StampedRecord, TopicChange } from '../../../src/protocol/log';
import { copyOf, forMany, type Loadable, type TopicCopy } from '../copy';
import type { EmbeddedLog } from '../embedded';
import { withGroupOffsets, withOwnSettings } from '../kafka/claims';
import type { KafkaLog } from '../kafka/kafka-log';
import { prefixOfTopic } from '../topic-names';
import type { Gate } from './gate';
import { FULLNESS, shelve, takePartitions } from './shelf';

const IDLE_MS = 10_000;
/** A client may name a topic on one connection and read it by id on another, but names it again every five minutes. */
const AFTER_VISIT_MS = 600_000;
/** How long a topic that could not be shelved is left alone. */
const SPARED_MS = 3_600_000;

/**
 * The server's own broker, kept within a number of partitions. Idle topics move to a shelf, and back when they
 * are used. While the broker has no room, the shelf serves them.
 *
 * A topic is on the shelf whole or not at all, and if it is there, that copy is the true one. It arrives there
 * before it leaves the broker, and leaves only once the broker has all of it. So a crash loses nothing.
 */
export class ShelvedLog implements Log, Loadable {
  readonly #watchers = new Listeners<TopicChange>();
  readonly #turns = new Map<string, Promise<unknown>>();
  readonly #usedMs = new Map<string, number>();
  readonly #sparedUntilMs = new Map<string, number>();
  readonly #leaving = new Set<string>();
  /** Partitions that are on their way to the broker. */
  #arriving = 0;
  #makingRoom: Promise<void> | undefined;

  constructor(
    private readonly kafka: KafkaLog,
    private readonly shelf: EmbeddedLog,
    private readonly gate: Pick<Gate, 'visitedMs'>,
    private readonly mostPartitions: number,
    private readonly complain: (error: Error) => void,
  ) {}

  async topics(prefix: string) {
    // Both are asked before either is awaited, so that a topic cannot move in between.
    const [hot, shelved] = await Promise.all([this.kafka.topics(prefix), this.shelf.topics(prefix)]);
    return new Map([...hot, ...shelved]);
  }

  describe(topic: string) {
    return this.#inTurn(topic, () => this.#holder(topic).describe(topic));
  }

  read(topic: string, from: readonly number[]) {
    return this.#inTurn(topic, () => this.#holder(topic).read(topic, from));
  }

  createTopic(topic: string, partitions: number) {
    return this.#use(topic, async () => {
      if (this.shelf.has(topic)) return false;
      if (this.#hasRoom(topic, partitions))
        return this.#arrive(partitions, () => this.kafka.createTopic(topic, partitions));
      if (await this.kafka.cluster.partitionsOf(topic)) return false;
      await this.shelf.createTopic(topic, partitions);
      this.#watchers.tell(topic, 'changed');
      return true;
    });
  }

  deleteTopic(topic: string) {
    return this.#inTurn(topic, async () => {
      this.#usedMs.delete(topic);
      const wasOnBroker = await this.kafka.deleteTopic(topic);
      const wasShelved = this.shelf.has(topic) && (await this.shelf.deleteTopic(topic));
      if (wasShelved) this.#watchers.tell(topic, 'deleted');
      return wasOnBroker || wasShelved;
    });
  }

  append(topic: string, records: readonly StampedRecord[]) {
    return this.#use(topic, async () => {
      if (!this.shelf.has(topic)) return this.kafka.append(topic, records);
      await this.shelf.append(topic, records);
      this.#watchers.tell(topic, 'changed');
    });
  }

  watch(topic: string, listener: (change: TopicChange) => void) {
    const stops = [
      this.#watchers.add(topic, listener),
      this.kafka.watch(topic, (change) => this.shelf.has(topic) || listener(change)),
    ];
    if (this.shelf.has(topic)) void this.#use(topic, async () => {});
    return () => stops.forEach((stop) => stop());
  }

  load(topic: string, copy: TopicCopy) {
    return this.#inTurn(topic, async () => {
      await this.shelf.load(topic, copy);
      await this.#bringBack(topic);
    });
  }

  /** Shelves the topics that have been idle longest, if the broker is crowded. They were last used before this time. */
  makeRoom(beforeMs = performance.now() - IDLE_MS) {
    if (this.#held() <= FULLNESS.crowded * this.mostPartitions) return undefined;
    return (this.#makingRoom ??= this.#shelveIdle(beforeMs)
      .catch(this.complain)
      .finally(() => (this.#makingRoom = undefined)));
  }

  async #shelveIdle(beforeMs: number) {
    const { cluster } = this.kafka;
    const nowMs = performance.now();
    const isIdle = (topic: string) => this.#lastUseMs(topic, nowMs) < beforeMs;
    const idle = [...(await this.kafka.topics(''))].filter(([topic]) => isIdle(topic));
    const chosen = takePartitions(
      sort(idle, ([topic]) => this.#lastUseMs(topic, nowMs)),
      this.#held() - FULLNESS.roomy * this.mostPartitions,
    );
    if (chosen.length === 0) return;
    const claimed = await cluster.request({ lane: 'claims' }, undefined, async (broker) => [
      ...(await withOwnSettings(broker, chosen)),
      ...(await withGroupOffsets(broker)),
    ]);
    const spare = (topic: string) => void this.#sparedUntilMs.set(topic, nowMs + SPARED_MS);
    claimed.forEach(spare);

    await forMany(chosen, (topic) =>
      this.#inTurn(topic, async () => {
        // A client that has come and gone since may have left a claim.
        if (!isIdle(topic) || this.#visitedMs(topic) > nowMs) return;
        this.#leaving.add(topic);
        try {
          const copy = !this.shelf.has(topic) && (await copyOf(this.kafka, topic));
          if (copy) await shelve(this.shelf, topic, copy);
          if (!this.shelf.has(topic)) return spare(topic);
          await this.kafka.deleteTopic(topic);
          this.#usedMs.delete(topic);
        } finally {
          this.#leaving.delete(topic);
        }
      }),
    );
    if (chosen.some((topic) => (this.#sparedUntilMs.get(topic) ?? 0) > nowMs))
      await this.#shelveIdle(beforeMs);
  }

  /** Puts a lab's topics on the broker, for another client. */
  async admit(prefix: string) {
    const leaving = [...this.#leaving].filter((topic) => topic.startsWith(prefix));
    for (const topic of new Set([...leaving, ...(await this.shelf.topics(prefix)).keys()])) {
      const bringBack = () => this.#inTurn(topic, () => this.#bringBack(topic));
      if (await bringBack()) continue;
      await this.#makingRoom;
      await this.makeRoom(Infinity);
      if (!(await bringBack()))
        throw new InputError(`Other clients are using all that Kafka holds, so ${topic} stays off it.`);
    }
  }

  /** False if the broker has no room. */
  async #bringBack(topic: string) {
    const copy = this.shelf.has(topic) && (await copyOf(this.shelf, topic));
    if (!copy) return true;
    if (!this.#hasRoom(topic, copy.ends.length)) return false;
    await this.#arrive(copy.ends.length, () => this.kafka.load(topic, copy));
    await this.shelf.deleteTopic(topic);
    return true;
  }

  #use<Result>(topic: string, work: () => Promise<Result>) {
    return this.#inTurn(topic, async () => {
      this.#usedMs.set(topic, performance.now());
      await this.#bringBack(topic).catch(this.complain);
      return work();
    });
  }

  async #arrive<Result>(partitions: number, make: () => Promise<Result>) {
    this.#arriving += partitions;
    return make().finally(() => (this.#arriving -= partitions));
  }

  /** One thing at a time for each topic, so that nothing meets it half moved. */
  #inTurn<Result>(topic: string, work: () => Promise<Result>) {
    const result = (this.#turns.get(topic) ?? Promise.resolve()).then(work);
    const turn: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.#turns.get(topic) === turn && this.#turns.delete(topic));
    this.#turns.set(topic, turn);
    return result;
  }

  #holder = (topic: string): Log => (this.shelf.has(topic) ? this.shelf : this.kafka);

  #held = () => this.#arriving + sum(this.kafka.cluster.topics.values(), ({ length }) => length);

  #hasRoom(topic: string, partitions: number) {
    const share = this.#visitedMs(topic) === Infinity ? FULLNESS.brim : 1;
    return this.#held() + partitions <= share * this.mostPartitions;
  }

  /** A topic that is no lab's is always another client's. */
  #visitedMs(topic: string) {
    const prefix = prefixOfTopic(topic);
    return prefix ? this.gate.visitedMs(prefix) : Infinity;
  }

  #lastUseMs(topic: string, nowMs: number) {
    if ((this.#sparedUntilMs.get(topic) ?? 0) > nowMs) return Infinity;
    const ownMs = this.#watchers.count(topic) > 0 ? nowMs : (this.#usedMs.get(topic) ?? -IDLE_MS);
    return Math.max(ownMs, this.#visitedMs(topic) + AFTER_VISIT_MS);
  }
}
