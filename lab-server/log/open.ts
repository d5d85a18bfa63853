import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Kysely } from 'kysely';
import { InputError } from '../../src/core/problem';
import { counted } from '../../src/core/words';
import type { ServerOptions } from '../context';
import type { Tables } from '../storage/storage';
import { OwnBroker } from './broker/own-broker';
import { whyNoBroker } from './broker/tools';
import { copyLog } from './copy';
import { EMBEDDED_FILE, EmbeddedLog } from './embedded';
import { joinedCluster, RunningKafka } from './kafka/running-kafka';
import { RunningLog } from './running-log';

/** What a data folder remembers: one of these two, or the id of the cluster that it joined. */
export const [EMBEDDED, OWN_BROKER] = ['embedded', 'own-broker'];

class RunningEmbedded extends RunningLog {
  readonly kind = 'embedded';

  constructor(
    readonly log: EmbeddedLog,
    private readonly announce: () => Promise<void>,
  ) {
    super();
  }

  async start() {
    await this.announce();
    this.report(undefined);
  }

  async stop() {
    this.log.close();
  }
}

class WrongLog extends InputError {}

const wrongLog = (dataDir: string, has: string, fix: string) =>
  new WrongLog(`${dataDir} keeps its events in ${has}. ${fix}, or choose another folder with --data.`);

/** The brokers of the cluster that a folder has joined. */
export function clusterOf(dataDir: string) {
  const brokers = process.env.KAFKA_BROKERS?.trim();
  if (!brokers) throw wrongLog(dataDir, 'a Kafka cluster', 'Name its brokers in KAFKA_BROKERS');
  return joinedCluster(brokers);
}

export function checkCluster(dataDir: string, joined: string, { kafka: { cluster } }: RunningKafka) {
  if (joined !== cluster.id)
    throw wrongLog(dataDir, `the Kafka cluster ${joined}, not ${cluster.id}`, 'Correct KAFKA_BROKERS');
}

/** Chooses the log. A folder keeps the one that it has, unless `--log kafka` moves it off the embedded log. */
export async function openLog(
  {
    dataDir,
    log: asked,
    say,
    brokerPartitions,
  }: Pick<ServerOptions, 'dataDir' | 'log' | 'say' | 'brokerPartitions'>,
  storage: Kysely<Tables>,
) {
  const setting = storage.selectFrom('settings').select('value').where('name', '=', 'log');
  const had = (await setting.executeTakeFirst())?.value;
  const remember = async (value: string) => {
    if (value !== had) await storage.replaceInto('settings').values({ name: 'log', value }).execute();
  };
  const cluster = process.env.KAFKA_BROKERS?.trim();

  const isEmbedded = asked ? asked === EMBEDDED : had ? had === EMBEDDED : !cluster && (await whyNoBroker());
  if (isEmbedded) {
    if (had && had !== EMBEDDED) throw wrongLog(dataDir, 'Kafka', 'Leave out --log embedded');
    return new RunningEmbedded(new EmbeddedLog(dataDir), async () => {
      await remember(EMBEDDED);
      say('The log is embedded (SQLite). Starting with --log kafka moves this folder to Apache Kafka.');
      if (!asked && !cluster) void whyNoBroker().then((obstacle) => obstacle && say(obstacle));
    });
  }

  if (had === OWN_BROKER && cluster) throw wrongLog(dataDir, "the server's own Kafka", 'Unset KAFKA_BROKERS');
  const joined = had !== EMBEDDED && had !== OWN_BROKER && had;
  const isMoving = had !== OWN_BROKER && !joined && Boolean(asked || cluster);

  return new RunningKafka(
    joined || cluster ? clusterOf(dataDir) : new OwnBroker(dataDir, say, brokerPartitions),
    {
      say,
      // Only a folder's first start on Kafka may fail for Kafka's sake, as someone is then watching. Later starts keep trying.
      isFatal: (error) => isMoving || error instanceof WrongLog,
      async prepare(running) {
        if (joined) checkCluster(dataDir, joined, running);
        const embedded = had === EMBEDDED && new EmbeddedLog(dataDir);
        const copied = embedded && (await copyLog(embedded, running.log).finally(embedded.close));
        await remember(cluster ? running.kafka.cluster.id : OWN_BROKER);
        if (copied !== false) {
          // No deletion would reach it, so it would keep the topics of students who are gone.
          rmSync(join(dataDir, EMBEDDED_FILE));
          say(`Moved ${counted(copied, 'topic')} to Kafka.`);
        }
        say(`The log is Apache Kafka, at ${running.brokers.join()}`);
      },
    },
  );
}
