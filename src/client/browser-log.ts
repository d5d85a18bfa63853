import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb';
import { Listeners } from '../protocol/listeners';
import type { Log, LogRecord, StampedRecord, TopicChange } from '../protocol/log';
import { checkPartitions, LogError } from '../protocol/log-error';
import { describeEnds } from '../protocol/local-topic';
import { BROWSER_LOG } from './link';

const BATCHES_PER_READ = 200;

interface Schema extends DBSchema {
  /** The next offset of each partition. */
  topics: { key: string; value: number[] };
  /** One value for each append, not each record: IndexedDB's cost is by the value. */
  batches: { key: [topic: string, partition: number, lastOffset: number]; value: LogRecord[] };
}
type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, ['topics', 'batches'], Mode>;

/** The log of a site with no server. It lives in IndexedDB, and every tab shares it. */
export class BrowserLog implements Log {
  #database: Promise<IDBPDatabase<Schema>> | undefined;
  readonly #watchers = new Listeners<TopicChange>();
  readonly #otherTabs = new BroadcastChannel(BROWSER_LOG);

  constructor() {
    this.#otherTabs.onmessage = ({ data: [topic, change] }) => this.#watchers.tell(topic, change);
  }

  topics(prefix: string) {
    return this.#transact('readonly', async (transaction) => {
      const topics = transaction.objectStore('topics');
      const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
      const [names, ends] = await Promise.all([topics.getAllKeys(range), topics.getAll(range)]);
      return new Map(names.map((name, index) => [name, ends[index].length]));
    });
  }

  async describe(topic: string) {
    return describeEnds(await this.#transact('readonly', (open) => open.objectStore('topics').get(topic)));
  }

  createTopic(topic: string, partitions: number) {
    return this.#change(topic, 'changed', async (transaction, ends) => {
      if (!ends) await transaction.objectStore('topics').put(Array(partitions).fill(0), topic);
      return !ends;
    });
  }

  deleteTopic(topic: string) {
    return this.#change(topic, 'deleted', async (transaction, ends) => {
      await transaction.objectStore('topics').delete(topic);
      await transaction.objectStore('batches').delete(IDBKeyRange.bound([topic], [topic, Infinity]));
      return Boolean(ends);
    });
  }

  async append(topic: string, records: readonly StampedRecord[]) {
    await this.#change(topic, 'changed', async (transaction, ends = []) => {
      checkPartitions(records, ends.length);
      for (const partition of new Set(records.map((record) => record.partition))) {
        const batch = records
          .filter((record) => record.partition === partition)
          .map((record) => ({ ...record, offset: ends[partition]++ }));
        await transaction.objectStore('batches').put(batch, [topic, partition, ends[partition] - 1]);
      }
      await transaction.objectStore('topics').put(ends, topic);
      return true;
    });
  }

  read(topic: string, from: readonly number[]) {
    return this.#transact('readonly', async (transaction) => {
      const slices = (await transaction.objectStore('topics').get(topic))?.map(async (end, partition) => {
        const start = from[partition] ?? 0;
        const range = IDBKeyRange.bound([topic, partition, start], [topic, partition, Infinity]);
        const batches = await transaction.objectStore('batches').getAll(range, BATCHES_PER_READ);
        const records = batches.flat().filter(({ offset }) => offset >= start);
        return { records, next: Math.min(start + records.length, end), end };
      });
      return slices && Promise.all(slices);
    });
  }

  watch(topic: string, listener: (change: TopicChange) => void) {
    return this.#watchers.add(topic, listener);
  }

  async #change(
    topic: string,
    change: TopicChange,
    write: (transaction: Transaction<'readwrite'>, ends?: number[]) => Promise<boolean>,
  ) {
    const changed = await this.#transact('readwrite', async (transaction) =>
      write(transaction, await transaction.objectStore('topics').get(topic)),
    );
    if (changed) {
      this.#watchers.tell(topic, change);
      this.#otherTabs.postMessage([topic, change]);
    }
    return changed;
  }

  async #transact<Mode extends IDBTransactionMode, Result>(
    mode: Mode,
    work: (transaction: Transaction<Mode>) => Promise<Result>,
  ) {
    try {
      this.#database ??= openDB<Schema>(BROWSER_LOG, 1, {
        upgrade(database) {
          database.createObjectStore('topics');
          database.createObjectStore('batches');
        },
        terminated: () => (this.#database = undefined),
      });
      const transaction = (await this.#database).transaction(['topics', 'batches'] as const, mode);
      const [result] = await Promise.all([work(transaction as Transaction<Mode>), transaction.done]);
      return result;
    } catch (cause) {
      if (!(cause instanceof DOMException)) throw cause;
      const fix = 'Free some space, or let this site store data.';
      throw new LogError('full', `This browser would not store the log (${cause.name}). ${fix}`, { cause });
    }
  }
}
