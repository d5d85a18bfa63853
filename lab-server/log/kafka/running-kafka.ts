import { setTimeout } from 'node:timers/promises';
import { RunningLog } from '../running-log';
import { EVERY_TOPIC } from './cluster';
import { KafkaLog } from './kafka-log';
import type { KafkaSettings } from './settings';

const CHECK_MS = 1000;
/** Every so many checks, all topics are listed, to find those that other clients have made. */
const CHECKS_PER_LISTING = 60;

/** Where the brokers come from: this server's own, or a cluster that it joins. */
export interface Brokers {
  readonly settings: KafkaSettings;
  /** Resolves once `connect` has. `tell` takes a sentence for learners about the wait. */
  start(connect: () => Promise<void>, tell: (trouble: string) => void): Promise<void>;
  /** Why they do not answer, if that is known. */
  diagnose?(): Promise<string | undefined>;
  stop?(): Promise<void>;
}

export class RunningKafka extends RunningLog {
  readonly kind = 'kafka';
  readonly log = new KafkaLog(() => this.source.settings);
  #stopped = false;

  /** `prepare` runs once Kafka answers, before any lab may use it. */
  constructor(
    private readonly source: Brokers,
    private readonly prepare: (log: KafkaLog) => Promise<void>,
  ) {
    super();
  }

  async start() {
    await this.source.start(
      () => this.log.connect(),
      (trouble) => this.report(trouble),
    );
    await this.prepare(this.log);
    this.#reportWell();
    void this.#keepChecking();
  }

  async stop() {
    this.#stopped = true;
    this.log.close();
    await this.source.stop?.();
  }

  #reportWell() {
    this.brokers = [...this.log.cluster.addresses.values()];
    this.report(undefined);
  }

  async #keepChecking() {
    for (let check = 1; !this.#stopped; check++) {
      await setTimeout(CHECK_MS, undefined, { ref: false });
      try {
        // Asking after a topic that no one has is the cheapest way to hear of the brokers.
        await this.log.cluster.refresh(check % CHECKS_PER_LISTING ? 'tidemark-is-kafka-there' : EVERY_TOPIC);
        this.#reportWell();
      } catch {
        const why = (await this.source.diagnose?.()) ?? 'Kafka is not answering.';
        this.report(`${why} What you send is kept meanwhile.`);
      }
    }
  }
}
