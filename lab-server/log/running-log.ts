import { EventEmitter, once } from 'node:events';
import type { Log } from '../../src/protocol/log';

/** The server's log and how it is doing. `change` fires when `trouble` does. */
export abstract class RunningLog extends EventEmitter<{ change: []; ready: [] }> {
  abstract readonly kind: 'kafka' | 'embedded';
  abstract readonly log: Log;
  /** Empty unless the log is Kafka. */
  brokers: string[] = [];
  /** Why the log cannot be used just now, as a sentence for learners. */
  trouble: string | undefined = 'The log is starting.';
  hasBeenReady = false;
  /** Resolves when the log can first be used. */
  readonly ready = once(this.setMaxListeners(0), 'ready').then(() => {});

  /** Rejects with an InputError if the log will not start. */
  abstract start(): Promise<void>;
  abstract stop(): Promise<void>;

  protected report(trouble: string | undefined) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    if (!trouble) {
      this.hasBeenReady = true;
      this.emit('ready');
    }
    this.emit('change');
  }
}
