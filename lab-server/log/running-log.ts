import { EventEmitter, once } from 'node:events';
import type { Log } from '../../src/protocol/log';
import { LogError } from '../../src/protocol/log-error';

/** The server's log and how it is doing. `change` fires when `trouble` does, `visited` when another client names a lab. */
export abstract class RunningLog extends EventEmitter<{ change: []; ready: []; visited: [labId: string] }> {
  abstract readonly kind: 'kafka' | 'embedded';
  abstract readonly log: Log;
  /** Where other clients reach it. Empty unless the log is Kafka. */
  brokers: string[] = [];
  /** Why the log cannot be used just now, as a sentence for learners. */
  trouble: string | undefined = 'The log is starting.';
  /** Set when the trouble is more than a start that is under way. */
  outage: 'unavailable' | 'full' | undefined;
  hasBeenReady = false;
  /** Resolves when the log can first be used, which may be never. */
  readonly ready = once(this.setMaxListeners(0), 'ready').then(() => {});

  /** Resolves after the first try. Rejects with an InputError only if the server should not go on without the log. */
  abstract start(): Promise<void>;
  abstract stop(): Promise<void>;

  /** Brings `trouble` up to date, after a failure. */
  async check() {}

  async untroubled() {
    while (this.trouble) await once(this, 'change');
  }

  /** Waits for a start that is under way, and rejects with the cause if the log is away. */
  async usable() {
    while (this.trouble && !this.outage) await once(this, 'change');
    if (this.outage) throw new LogError(this.outage, this.trouble!);
  }

  /** Does not wait for the log: rejects as soon as there is trouble, though the work may yet go on. */
  unlessTroubled<Result>(work: () => Promise<Result>) {
    return new Promise<Result>((resolve, reject) => {
      const giveUp = () => this.trouble && reject(new LogError('unavailable', this.trouble));
      if (this.trouble) return giveUp();
      this.on('change', giveUp);
      work()
        .then(resolve, reject)
        .finally(() => this.off('change', giveUp));
    });
  }

  protected report(trouble: string | undefined, outage?: RunningLog['outage']) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.outage = outage;
    if (!trouble) {
      this.hasBeenReady = true;
      this.emit('ready');
    }
    this.emit('change');
  }
}
