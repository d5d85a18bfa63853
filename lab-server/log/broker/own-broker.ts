import { randomBytes } from 'node:crypto';
import { mkdirSync, realpathSync } from 'node:fs';
import { readFile, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../../../src/core/problem';
import type { Brokers } from '../kafka/running-kafka';
import { downloadKafka } from './download';
import { freePorts, KafkaNode, type Properties } from './node';
import { whyNoBroker } from './tools';

const START_TIMEOUT_MS = 180_000;
const RESTART_MS = 1000;
const LEAST_FREE_BYTES = 20 * 2 ** 20;

export const brokerProperties = (port: number, controllerPort: number): Properties => ({
  'process.roles': 'broker,controller',
  'node.id': 1,
  listeners: `PLAINTEXT://127.0.0.1:${port},CONTROLLER://127.0.0.1:${controllerPort}`,
  'controller.listener.names': 'CONTROLLER',
  'controller.quorum.voters': `1@127.0.0.1:${controllerPort}`,
  // So that a learner's own consumer or transactional producer works, and at once.
  'offsets.topic.replication.factor': 1,
  'offsets.topic.num.partitions': 1,
  'transaction.state.log.replication.factor': 1,
  'transaction.state.log.min.isr': 1,
  'transaction.state.log.num.partitions': 1,
  'group.initial.rebalance.delay.ms': 0,
  'auto.create.topics.enable': false,
  'log.retention.ms': -1,
  // With no replica, only the disk can keep an acknowledged record through a power cut.
  'log.flush.interval.messages': 1,
  'controller.quorum.append.linger.ms': 0,
  // After a kill, the controller admits the broker again only once its old session has run out.
  'broker.session.timeout.ms': 2000,
  'broker.heartbeat.interval.ms': 500,
  // Otherwise each partition maps 20 MB of index.
  'log.index.size.max.bytes': 65536,
  'log.segment.delete.delay.ms': 1000,
});

/** The single Kafka node that the server runs for itself, and starts again if it dies. */
export class OwnBroker implements Brokers {
  settings = { brokers: [] as string[] };
  readonly #node;
  readonly #stopping = new AbortController();

  constructor(
    private readonly dataDir: string,
    private readonly say: (line: string) => void,
  ) {
    mkdirSync(dataDir, { recursive: true });
    this.#node = new KafkaNode(join(realpathSync(dataDir), 'kafka'));
  }

  /** The broker's port and the controller's, or 0 for each before the first run. */
  get lastPorts() {
    return /^listeners=.*:(\d+),.*:(\d+)$/m.exec(this.#node.lastSettings())?.slice(1).map(Number) ?? [0, 0];
  }

  async start(connect: () => Promise<void>, tell: (trouble: string) => void) {
    const { signal } = this.#stopping;
    const announce = (line: string) => [tell(line), this.say(line)];
    const obstacle = await whyNoBroker();
    if (obstacle) throw new InputError(obstacle);
    await downloadKafka(announce, signal);
    announce('Kafka is starting. Lessons can be read meanwhile.');
    await this.#node.stop();

    let failure: string | undefined;
    const running = this.#run().then(
      () => (failure = 'it stopped at once'),
      (error: Error) => (failure = error.message),
    );
    const untilMs = performance.now() + START_TIMEOUT_MS;
    while (!failure && performance.now() < untilMs) {
      if (
        await connect().then(
          () => true,
          () => false,
        )
      )
        return void running.then(() => this.#keepRunning());
      await setTimeout(100, undefined, { signal });
    }
    const output = await readFile(this.#node.outputFile, 'utf8').catch(() => '');
    const cause =
      /\b[A-Z]\w*(?:Exception|Error)\b.*/.exec(output)?.[0].slice(0, 200) ?? failure ?? 'it never answered';
    const fix = (await this.#isDiskFull())
      ? 'Free some disk space.'
      : `Its output is in ${this.#node.outputFile}.`;
    throw new InputError(`Kafka would not start (${cause}). ${fix}`);
  }

  async diagnose() {
    return (await this.#isDiskFull())
      ? "Kafka has stopped, as the server's disk is full."
      : 'Kafka is restarting.';
  }

  async stop() {
    this.#stopping.abort();
    await this.#node.stop();
  }

  async #run() {
    // The same ports as last time, if they are free, so that a learner's kcat command goes on working.
    const [port, controllerPort] = await freePorts(this.lastPorts);
    this.settings = { brokers: [`127.0.0.1:${port}`] };
    const clusterId = randomBytes(16).toString('base64url');
    await this.#node.run(brokerProperties(port, controllerPort), clusterId, this.#stopping.signal);
  }

  async #keepRunning() {
    for (let wasFull = false; ;) {
      await setTimeout(RESTART_MS);
      if (this.#stopping.signal.aborted) return;
      const isFull = await this.#isDiskFull();
      if (!isFull) this.say('Kafka has stopped. Starting it again.');
      else if (!wasFull) this.say(`Kafka has stopped, and starts again when ${this.dataDir} has room.`);
      if (!isFull)
        await this.#run().catch((error: Error) => this.say(`Kafka would not start (${error.message}).`));
      wasFull = isFull;
    }
  }

  #isDiskFull() {
    return statfs(this.dataDir).then(
      ({ bavail, bsize }) => bavail * bsize < LEAST_FREE_BYTES,
      () => false,
    );
  }
}
