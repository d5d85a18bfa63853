import { quoted } from '../core/schema';
import { counted } from '../core/words';
import { LAB_LIMITS } from './limits';
import type { Log, LogRecord, NewRecord, Slice, TopicChange } from './log';
import { checkPartitions, LogError } from './log-error';

/** Holds `ID.PLACE`. As the log itself remembers each send, a repeat is known even after a crash. */
const SEND_HEADER = 'tidemark-send';
const MOST_WAITING_WRITES = 500;

export interface Send {
  id: string;
  /** Whether an earlier try may have reached the log. */
  again?: boolean;
}

/** Resolves when the lab may move these records. It keeps one lab from crowding out the rest. */
export type Pace = (direction: 'read' | 'write', records: readonly NewRecord[]) => Promise<void> | void;

const encoder = new TextEncoder();
const bytesOf = ({ key, value, headers = {} }: NewRecord) =>
  encoder.encode([key, value, ...Object.entries(headers).flat()].join('')).length;
const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);
/** Kafka cannot tell `a.b` from `a_b`, nor can its folders on macOS tell `a` from `A`. */
const folded = (name: string) => name.toLowerCase().replaceAll('.', '_');

function checkNewTopic(name: string, partitions: number, existing: Map<string, number>) {
  const { topics, topicNameLength, partitionsPerTopic } = LAB_LIMITS;
  if (!/^(?!\.\.?$)[\w.-]+$/.test(name) || name.length > topicNameLength) {
    const rule = `Use up to ${topicNameLength} letters, digits, dots, hyphens and underscores.`;
    throw new LogError('bad-topic', `${quoted(name)} cannot name a topic. ${rule}`);
  }
  const twin = [...existing.keys()].find((other) => folded(other) === folded(name));
  if (twin) throw new LogError('bad-topic', `${quoted(name)} collides with the topic ${quoted(twin)}.`);
  if (partitions < 1 || partitions > partitionsPerTopic) {
    throw new LogError('bad-topic', `A topic has from 1 to ${partitionsPerTopic} partitions.`);
  }
  if (existing.size >= topics || sum(existing.values()) + partitions > LAB_LIMITS.partitions) {
    const most = `${topics} topics and ${LAB_LIMITS.partitions} partitions`;
    throw new LogError('limit', `A lab holds at most ${most}. Delete a topic first.`);
  }
}

function withPlace(stored: LogRecord): LogRecord {
  const { [SEND_HEADER]: send, ...headers } = stored.headers ?? {};
  if (send === undefined) return stored;
  const { headers: _, ...record } = stored;
  const placeInSend = Number(send.split('.')[1]) || 0;
  return Object.keys(headers).length > 0 ? { ...record, headers, placeInSend } : { ...record, placeInSend };
}

/** One learner's share of a log: their topics under their own names, within their limits. */
export class Lab {
  #lastWrite: Promise<unknown> = Promise.resolve();
  #waitingWrites = 0;
  #lastStampMs = 0;
  /** Counted from the log when first needed, and again after anything that leaves it in doubt. */
  #records: number | undefined;

  constructor(
    private readonly log: Log,
    readonly topicPrefix = '',
    private readonly pace: Pace = () => {},
  ) {}

  /** The partition count of each topic. */
  async topics() {
    const topics = await this.log.topics(this.topicPrefix);
    return new Map([...topics].map(([name, count]) => [name.slice(this.topicPrefix.length), count]));
  }

  describe(topic: string) {
    return this.log.describe(this.topicPrefix + topic);
  }

  watch(topic: string, listener: (change: TopicChange) => void) {
    return this.log.watch(this.topicPrefix + topic, listener);
  }

  async read(topic: string, from: readonly number[]): Promise<Slice[] | undefined> {
    const slices = await this.#readStored(topic, from);
    return slices?.map((slice) => ({ ...slice, records: slice.records.map(withPlace) }));
  }

  /** False if the topic was there already. */
  createTopic(topic: string, partitions: number) {
    return this.#inTurn(async () => {
      const existing = await this.topics();
      if (existing.has(topic)) return false;
      checkNewTopic(topic, partitions, existing);
      return this.log.createTopic(this.topicPrefix + topic, partitions);
    });
  }

  deleteTopic(topic: string) {
    return this.#inTurn(() => {
      this.#records = undefined;
      return this.log.deleteTopic(this.topicPrefix + topic);
    });
  }

  append(topic: string, records: readonly NewRecord[], send?: Send) {
    return this.#inTurn(async () => {
      if (records.some((record) => bytesOf(record) > LAB_LIMITS.recordBytes)) {
        const most = counted(LAB_LIMITS.recordBytes, 'byte');
        throw new LogError('limit', `A record holds at most ${most} of key, value and headers.`);
      }
      await this.pace('write', records);
      const earlier = send?.again ? await this.#findSend(topic, send.id) : [];
      const written = new Set(earlier.map(({ partition }) => partition));
      // No two sends share a timestamp, so their order is known whatever their partitions.
      this.#lastStampMs = Math.max(Date.now(), this.#lastStampMs + 1);
      const timestampMs = earlier[0]?.timestampMs ?? this.#lastStampMs;
      const stamped = records
        .map((record, place) => ({
          ...record,
          timestampMs,
          ...(send && { headers: { ...record.headers, [SEND_HEADER]: `${send.id}.${place}` } }),
        }))
        .filter(({ partition }) => !written.has(partition));
      if (stamped.length === 0) return;

      const total = (this.#records ?? (await this.#countRecords())) + stamped.length;
      this.#records = undefined;
      if (total > LAB_LIMITS.records) {
        const most = counted(LAB_LIMITS.records, 'record');
        throw new LogError('limit', `A lab holds at most ${most}. Delete a topic to make room.`);
      }
      await this.log.append(this.topicPrefix + topic, stamped);
      this.#records = total;
    });
  }

  /** One write at a time: limits are then exact, and a repeated send waits for its first try. */
  async #inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
    if (this.#waitingWrites >= MOST_WAITING_WRITES) {
      throw new LogError('unavailable', 'Too many writes are waiting in this lab. Try again in a moment.');
    }
    this.#waitingWrites++;
    const result = this.#lastWrite.then(write);
    this.#lastWrite = result.catch(() => {}).then(() => this.#waitingWrites--);
    return result;
  }

  async #readStored(topic: string, from: readonly number[]) {
    const slices = await this.log.read(this.topicPrefix + topic, from);
    await this.pace('read', slices?.flatMap(({ records }) => records) ?? []);
    return slices;
  }

  async #countRecords() {
    const topics = await Promise.all([...(await this.topics()).keys()].map((name) => this.describe(name)));
    const partitions = topics.flatMap((topic) => topic?.partitions ?? []);
    return sum(partitions.map(({ offsetMax, offsetMin }) => offsetMax - offsetMin));
  }

  async #findSend(topic: string, id: string) {
    const partitions = (await this.describe(topic))?.partitions ?? [];
    checkPartitions([], partitions.length);
    const found: LogRecord[] = [];
    let from = partitions.map(({ offsetMin }) => offsetMin);
    while (partitions.some(({ offsetMax }, partition) => from[partition] < offsetMax)) {
      const slices = (await this.#readStored(topic, from)) ?? [];
      const records = slices.flatMap((slice) => slice.records);
      found.push(...records.filter(({ headers }) => headers?.[SEND_HEADER]?.startsWith(`${id}.`)));
      if (slices.every(({ next, end }) => next >= end)) break;
      from = slices.map(({ next }) => next);
    }
    return found;
  }
}
