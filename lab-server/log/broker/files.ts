import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { TopicCopy } from '../copy';
import { committedOnly, isAbortMarker, toRecord, type Transaction } from '../kafka/records';
import { batchesIn } from './segments';

const RECORDS_PER_STEP = 500;

const textOf = (file: string) => (existsSync(file) ? readFileSync(file, 'latin1') : '');

/** Where a partition ends, and its transactions that were aborted or are still open. */
async function survey(segments: string[]) {
  let end = Number(basename(segments.at(-1) ?? '0', '.log'));
  const aborted: Transaction[] = [];
  const open = new Map<string, Transaction>();
  for await (const { next, inTransaction, decode } of batchesIn(segments)) {
    end = Math.max(end, next);
    const [first] = inTransaction ? await decode() : [];
    if (!first) continue;
    const { producerId } = first.batchContext!;
    const transaction = open.get(producerId) ?? { producerId, firstOffset: first.offset };
    if (isAbortMarker(first)) aborted.push(transaction);
    if (first.isControlRecord) open.delete(producerId);
    else open.set(producerId, transaction);
  }
  return { end, uncommitted: [...aborted, ...open.values()] };
}

/** The topics of the server's own broker, read from its files. That needs no Java, and works while it runs too. */
export class BrokerFiles {
  readonly #data;
  /** The partition count of each topic. */
  readonly topics = new Map<string, number>();
  /** By `TOPIC PARTITION`, where a client has trimmed it. */
  readonly #starts;

  constructor(brokerFolder: string) {
    this.#data = join(brokerFolder, 'data');
    for (const name of existsSync(this.#data) ? readdirSync(this.#data) : []) {
      const [, topic, partition] = /^(.+)-(\d+)$/.exec(name) ?? [];
      if (topic) this.topics.set(topic, Math.max(this.topics.get(topic) ?? 0, Number(partition) + 1));
    }
    const starts = textOf(join(this.#data, 'log-start-offset-checkpoint')).matchAll(/^(\S+ \d+) (\d+)$/gm);
    this.#starts = new Map(Array.from(starts, ([, place, offset]) => [place, Number(offset)]));
  }

  /** Changes when the topic is deleted or made again. */
  identity = (topic: string) =>
    this.#folders(topic)
      .map((folder) => textOf(join(folder, 'partition.metadata')))
      .join();

  isThere = (topic: string) => this.#folders(topic).some((folder) => existsSync(folder));

  writtenMs = (topic: string) =>
    Math.max(...this.#segments(topic).flatMap((files) => files.map((file) => statSync(file).mtimeMs)));

  /** All that consumer groups have stored, in which the names of their topics can be looked for. */
  groupRecords = () => this.#segments('__consumer_offsets').flat().map(textOf).join();

  async copyOf(topic: string): Promise<TopicCopy> {
    const segments = this.#segments(topic);
    const surveys = await Promise.all(segments.map(survey));
    const starts = segments.map((_, partition) => this.#starts.get(`${topic} ${partition}`) ?? 0);
    async function* records() {
      const found = [];
      for (const [partition, { end, uncommitted }] of surveys.entries()) {
        const isCommitted = committedOnly(uncommitted);
        for await (const { next, decode } of batchesIn(segments[partition])) {
          if (next > end) break;
          for (const message of (await decode()).filter(isCommitted))
            if (Number(message.offset) >= starts[partition]) found.push(toRecord(partition, message));
          if (found.length >= RECORDS_PER_STEP) yield found.splice(0);
        }
      }
      yield found;
    }
    return { ends: surveys.map(({ end }) => end), records: records() };
  }

  /** Only while the broker is stopped, and once its controller has deleted the topic. */
  async remove(topic: string) {
    for (const folder of this.#folders(topic)) await rm(folder, { recursive: true, force: true });
  }

  #folders(topic: string) {
    const folder = (partition: number) => join(this.#data, `${topic}-${partition}`);
    // It may have been half made when the folder was listed.
    let count = this.topics.get(topic) ?? 0;
    while (existsSync(folder(count))) count++;
    return Array.from({ length: count }, (_, partition) => folder(partition));
  }

  #segments(topic: string) {
    return this.#folders(topic).map((folder) =>
      (existsSync(folder) ? readdirSync(folder) : [])
        .filter((name) => /^\d+\.log$/.test(name))
        .sort()
        .map((name) => join(folder, name)),
    );
  }
}
