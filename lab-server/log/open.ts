import type { Kysely } from 'kysely';
import { InputError } from '../../src/core/problem';
import { counted } from '../../src/core/words';
import type { ServerOptions } from '../context';
import type { Tables } from '../storage/storage';
import { OwnBroker } from './broker/own-broker';
import { whyNoBroker } from './broker/tools';
import { copyLog } from './copy';
import { EmbeddedLog, embeddedFile } from './embedded';
import { RunningKafka, type Brokers } from './kafka/running-kafka';
import { explainConnection, kafkaSettings } from './kafka/settings';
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

export function joinedCluster(brokers: string): Brokers {
  const settings = kafkaSettings(brokers);
  return {
    settings,
    start: (connect) =>
      connect().catch((error: Error) => Promise.reject(explainConnection(error.cause as Error, settings))),
  };
}

/** Chooses the log. A folder keeps the one that it has, unless `--log kafka` moves it off the embedded log. */
export async function openLog(
  { dataDir, log: asked, say }: Pick<ServerOptions, 'dataDir' | 'log' | 'say'>,
  storage: Kysely<Tables>,
) {
  const setting = storage.selectFrom('settings').select('value').where('name', '=', 'log');
  const had = (await setting.executeTakeFirst())?.value;
  const remember = async (value: string) => {
    if (value !== had) await storage.replaceInto('settings').values({ name: 'log', value }).execute();
  };
  const refuse = (has: string, fix: string) =>
    new InputError(`${dataDir} keeps its events in ${has}. ${fix}, or choose another folder with --data.`);
  const cluster = process.env.KAFKA_BROKERS?.trim();

  const isEmbedded = asked ? asked === EMBEDDED : had ? had === EMBEDDED : !cluster && (await whyNoBroker());
  if (isEmbedded) {
    if (had && had !== EMBEDDED) throw refuse('Kafka', 'Leave out --log embedded');
    return new RunningEmbedded(new EmbeddedLog(dataDir), async () => {
      await remember(EMBEDDED);
      say('The log is embedded (SQLite). Starting with --log kafka moves this folder to Apache Kafka.');
      if (!asked && !cluster) void whyNoBroker().then((obstacle) => obstacle && say(obstacle));
    });
  }

  if (had === OWN_BROKER && cluster) throw refuse("the server's own Kafka", 'Unset KAFKA_BROKERS');
  const joined = had !== EMBEDDED && had !== OWN_BROKER && had;
  if (joined && !cluster) throw refuse('a Kafka cluster', 'Name its brokers in KAFKA_BROKERS');

  return new RunningKafka(cluster ? joinedCluster(cluster) : new OwnBroker(dataDir, say), async (log) => {
    if (joined && joined !== log.cluster.id) {
      throw refuse(`the Kafka cluster ${joined}, not ${log.cluster.id}`, 'Correct KAFKA_BROKERS');
    }
    if (had === EMBEDDED) {
      const embedded = new EmbeddedLog(dataDir);
      const topics = await copyLog(embedded, log).finally(() => embedded.close());
      say(`Copied ${counted(topics, 'topic')} to Kafka. ${embeddedFile(dataDir)} is no longer used.`);
    }
    await remember(cluster ? log.cluster.id : OWN_BROKER);
    say(`The log is Apache Kafka, at ${[...log.cluster.addresses.values()].join()}`);
  });
}
