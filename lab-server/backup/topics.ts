import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../src/core/problem';
import { listed } from '../../src/core/words';
import type { Log } from '../../src/protocol/log';
import { isUnavailable, LogError } from '../../src/protocol/log-error';
import { BrokerFiles } from '../log/broker/files';
import { brokerFolder, COLD_STORE_FILE } from '../log/broker/cold-store';
import { copyOf, forMany } from '../log/copy';
import { EmbeddedLog } from '../log/embedded';
import { RunningKafka } from '../log/kafka/running-kafka';
import { checkCluster, clusterOf, EMBEDDED, OWN_BROKER } from '../log/open';

const TRIES = 5;

interface Task {
  dataDir: string;
  target: EmbeddedLog;
  isWanted(topic: string): boolean;
}

/** False if the topic is not there, or goes meanwhile. */
async function copyFrom(source: Log, target: EmbeddedLog, topic: string) {
  const copy = await copyOf(source, topic);
  try {
    if (copy) await target.load(topic, copy);
    return Boolean(copy);
  } catch (error) {
    if (error instanceof LogError && error.fault === 'no-topic') return false;
    throw error;
  }
}

const wantedIn = async (source: Log, { isWanted }: Task) =>
  [...(await source.topics('')).keys()].filter(isWanted);

async function fromEmbedded(task: Task) {
  const source = new EmbeddedLog(task.dataDir);
  await forMany(await wantedIn(source, task), (topic) => copyFrom(source, task.target, topic)).finally(
    source.close,
  );
  return undefined;
}

/** From its files and its cold store, so that Kafka need not run. A server may be moving topics between the two. */
async function fromOwnBroker(task: Task) {
  const folder = brokerFolder(task.dataDir);
  const { target } = task;
  // A folder from before there was a cold store has none, and a backup makes nothing in it.
  const coldStore = existsSync(join(folder, COLD_STORE_FILE))
    ? new EmbeddedLog(folder, COLD_STORE_FILE)
    : undefined;
  const offloaded = async () => (coldStore ? wantedIn(coldStore, task) : []);

  async function copy(topic: string, files: BrokerFiles, triesLeft = TRIES): Promise<void> {
    const identity = files.identity(topic);
    let failure: unknown = new InputError(`${topic} kept changing. Try again.`);
    try {
      if (coldStore?.has(topic)) {
        if (await copyFrom(coldStore, target, topic)) return;
      } else if (files.topics.has(topic)) {
        await target.load(topic, await files.copyOf(topic));
        if (files.identity(topic) === identity && files.isThere(topic)) return;
      } else if (triesLeft < TRIES) return void (await target.deleteTopic(topic));
    } catch (error) {
      failure = error;
    }
    if (triesLeft === 0) throw failure;
    return copy(topic, new BrokerFiles(folder), triesLeft - 1);
  }

  try {
    const before = await offloaded();
    const files = new BrokerFiles(folder);
    const topics = new Set([...before, ...files.topics.keys(), ...(await offloaded())]);
    await forMany([...topics].filter(task.isWanted), (topic) => copy(topic, files));
  } finally {
    coldStore?.close();
  }
  return undefined;
}

async function fromCluster(task: Task, clusterId: string) {
  const running = new RunningKafka(clusterOf(task.dataDir), {
    say() {},
    isFatal: () => true,
    async prepare() {},
  });
  const { log } = running;
  const lacking = ({ message }: Error) =>
    `This backup lacks some or all of the topics. ${message} They are still on the cluster: after a restore, ` +
    '"tidemark serve --log kafka" with the same KAFKA_BROKERS finds them there.';
  try {
    const failure = await running.start().catch((error: Error) => error);
    if (failure) return lacking(failure);
    checkCluster(task.dataDir, clusterId, running);
    const cut: string[] = [];
    await forMany(await wantedIn(log, task), async (topic) => {
      const ends = (await copyOf(log, topic))?.ends ?? [];
      if ((await log.read(topic, ends))?.some(({ end }, partition) => end < ends[partition])) cut.push(topic);
      await copyFrom(log, task.target, topic);
    });
    if (cut.length === 0) return undefined;
    return `This backup may lack the newest records of ${listed(cut.sort(), 'and')}, which wait behind an open transaction.`;
  } catch (error) {
    if (!isUnavailable(error)) throw error;
    return lacking(error as Error);
  } finally {
    await running.stop();
  }
}

/** Copies the topics from the log that the folder remembers. If any could not be had, it gives a sentence on that. */
export async function backUpTopics(log: string | undefined, task: Task) {
  if (!log) return undefined;
  return log === EMBEDDED
    ? fromEmbedded(task)
    : log === OWN_BROKER
      ? fromOwnBroker(task)
      : fromCluster(task, log);
}
