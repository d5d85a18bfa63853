import { randomBytes } from 'node:crypto';
import { mkdirSync, realpathSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../../../src/core/problem';
import { SERVER_LIMITS } from '../../limits';
import { EmbeddedLog } from '../embedded';
import { openConnection } from '../kafka/connection';
import type { KafkaLog } from '../kafka/kafka-log';
import type { Brokers } from '../kafka/running-kafka';
import { labOfPrefix } from '../topic-names';
import { causeIn, FULL_DISK, shortageIn } from '../causes';
import { downloadKafka } from './download';
import { BrokerFiles } from './files';
import { BrokerProxy } from './proxy';
import { freePorts, KafkaNode, type Properties } from './node';
import { brokerProperties, controllerProperties } from './properties';
import { brokerFolder, COLD_STORE_FILE } from './cold-store';
import { TieredLog } from './tiered-log';
import { whyNoBroker } from './tools';
import { needsOffload, offloadAtStart } from './offload-at-start';

const START_TIMEOUT_MS = 300_000;
const [FIRST_RESTART_MS, LAST_RESTART_MS] = [1000, 30_000];
const LEAST_FREE_BYTES = 20 * 2 ** 20;
const COMPLAINT_MS = 60_000;

/** The single Kafka node that the server runs for itself, and starts again if it dies. */
export class OwnBroker implements Brokers {
  readonly #folder;
  readonly #node;
  readonly #coldStore;
  readonly #proxy = new BrokerProxy(
    () => this.#ports.others,
    (prefix) => this.#admit(prefix),
  );
  readonly #stopping = new AbortController();
  #ports = { own: 0, others: 0, controller: 0 };
  #tiered: TieredLog | undefined;
  #visited: ((labId: string) => void) | undefined;
  #isStarted = false;
  /** Why it last stopped or would not start. */
  #why: string | undefined;
  #complainedMs = -Infinity;

  constructor(
    private readonly dataDir: string,
    private readonly say: (line: string) => void,
    private readonly mostPartitions = SERVER_LIMITS.brokerPartitions,
  ) {
    mkdirSync(dataDir, { recursive: true });
    this.#folder = brokerFolder(realpathSync(dataDir));
    this.#node = new KafkaNode(this.#folder);
    this.#coldStore = new EmbeddedLog(this.#folder, COLD_STORE_FILE);
  }

  get settings() {
    return { brokers: [`127.0.0.1:${this.#ports.own}`] };
  }

  get address() {
    return `127.0.0.1:${this.#proxy.port}`;
  }

  around(kafka: KafkaLog, visited: (labId: string) => void) {
    this.#visited = visited;
    this.#tiered = new TieredLog(kafka, this.#coldStore, this.#proxy, this.mostPartitions, this.#complain);
    return this.#tiered;
  }

  tidy() {
    this.#why = undefined;
    void this.#tiered?.makeRoom();
  }

  async start(connect: () => Promise<void>, tell: (trouble: string) => void) {
    if (this.#isStarted) return connect();
    await this.#node.stop();
    await this.#coldStore.dropDrafts();
    const obstacle = await whyNoBroker();
    this.#why = obstacle?.includes('Java')
      ? 'the server lacks the Java that Kafka needs'
      : 'Kafka would not start';
    if (obstacle) throw new InputError(obstacle);
    await downloadKafka(tell, this.#stopping.signal);
    this.#stopping.signal.throwIfAborted();
    tell('Kafka is starting. Lessons can be read meanwhile.');
    if (!this.#proxy.port) {
      // The same port as last time, if it is free, so that a learner's kcat command goes on working.
      const last = /listeners=PLAINTEXT:\/\/127\.0\.0\.1:(\d+)/.exec(this.#node.lastSettings())?.[1];
      await this.#proxy.open(Number(last ?? 0)).catch(() => this.#proxy.open(0));
    }
    await this.#lighten(tell);
    const { running } = await this.#launch(() => this.#run(), connect);
    this.#isStarted = true;
    this.#why = undefined;
    void running.then(() => this.#keepRunning());
  }

  async diagnose() {
    return (await this.#isDiskFull()) ? `Kafka has stopped, as ${FULL_DISK}` : this.#why;
  }

  async stop() {
    this.#stopping.abort();
    this.#proxy.close();
    await this.#node.stop();
    this.#coldStore.close();
  }

  async #admit(prefix: string) {
    this.#visited?.(labOfPrefix(prefix));
    await this.#tiered?.admit(prefix).catch((error) => {
      this.#complain(error);
      throw error;
    });
  }

  readonly #complain = (error: Error) => {
    if (performance.now() - this.#complainedMs < COMPLAINT_MS || this.#stopping.signal.aborted) return;
    this.#complainedMs = performance.now();
    this.say(`A topic could not be moved, and stays where it is. ${error.message}`);
  };

  async #lighten(tell: (trouble: string) => void) {
    const files = new BrokerFiles(this.#folder);
    if (!needsOffload(files, this.#coldStore, this.mostPartitions)) return;
    tell('Idle topics are being moved off Kafka. Lessons can be read meanwhile.');
    const [port] = await freePorts([0]);
    const { result: controller, running } = await this.#launch(
      () => this.#runWith(controllerProperties(port)),
      () => openConnection({ brokers: [] }, `127.0.0.1:${port}`, true),
    );
    try {
      await offloadAtStart(files, this.#coldStore, controller, this.mostPartitions);
    } finally {
      controller.close();
      await this.#node.stop();
      await running;
    }
  }

  /** Runs the node until `reach` succeeds, and gives its result beside a promise of the node's end. */
  async #launch<Result>(run: () => Promise<void>, reach: () => Promise<Result>) {
    let failure: string | undefined;
    const running = run().then(
      () => (failure = causeIn(this.#node.lastOutput()) ?? 'it stopped at once'),
      (error: Error) => (failure = shortageIn(error.message) ?? error.message),
    );
    for (const untilMs = performance.now() + START_TIMEOUT_MS; !failure && performance.now() < untilMs;) {
      try {
        return { result: await reach(), running };
      } catch {
        await setTimeout(100, undefined, { signal: this.#stopping.signal });
      }
    }
    const output = this.#node.lastOutput();
    const cause = (await this.#isDiskFull())
      ? FULL_DISK
      : (failure ?? causeIn(output) ?? 'it never answered');
    await this.#node.stop('SIGKILL');
    if (shortageIn(output)) this.#why = `Kafka would not start, as ${cause}`;
    throw new InputError(`Kafka would not start (${cause}). Its output is in ${this.#node.outputFile}.`);
  }

  async #run() {
    const [own, others, controller] = await freePorts(Object.values(this.#ports));
    this.#ports = { own, others, controller };
    const properties = brokerProperties(others, controller);
    await this.#runWith({
      'advertised.listeners': `PLAINTEXT://${this.address},OWN://127.0.0.1:${own}`,
      ...properties,
      listeners: `${properties.listeners},OWN://127.0.0.1:${own}`,
      'listener.security.protocol.map': 'PLAINTEXT:PLAINTEXT,OWN:PLAINTEXT,CONTROLLER:PLAINTEXT',
      'inter.broker.listener.name': 'OWN',
    });
  }

  #runWith(properties: Properties) {
    return this.#node.run(properties, randomBytes(16).toString('base64url'), this.#stopping.signal);
  }

  async #keepRunning() {
    let said = '';
    for (let waitMs = FIRST_RESTART_MS; !this.#stopping.signal.aborted;) {
      const output = this.#node.lastOutput();
      const isFull = await this.#isDiskFull();
      const shortage = shortageIn(output);
      this.#why = `Kafka is restarting${shortage ? `, as ${shortage}` : ''}`;
      const line = isFull
        ? `Kafka has stopped, and starts again when ${this.dataDir} has room.`
        : `Kafka has stopped (${causeIn(output) ?? 'it gave no cause'}). Starting it again. Its output is in ${this.#node.outputFile}.`;
      if (line !== said) this.say((said = line));
      await setTimeout(waitMs, undefined, { ref: false });
      if (isFull || this.#stopping.signal.aborted) continue;
      const startMs = performance.now();
      await this.#run().catch((error: Error) => this.say(`Kafka would not start (${error.message}).`));
      const hasLasted = performance.now() - startMs > LAST_RESTART_MS;
      waitMs = hasLasted ? FIRST_RESTART_MS : Math.min(2 * waitMs, LAST_RESTART_MS);
      if (hasLasted) said = '';
    }
  }

  #isDiskFull() {
    return statfs(this.dataDir).then(
      ({ bavail, bsize }) => bavail * bsize < LEAST_FREE_BYTES,
      () => false,
    );
  }
}
