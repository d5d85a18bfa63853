import { inArrivalOrder } from '../protocol/arrival';
import type { LogRecord } from '../protocol/log';
import type { TopicUpdate } from '../protocol/messages';
import type { FollowedTopic } from './connection';

export class Followed implements FollowedTopic {
  records = $state.raw<readonly LogRecord[]>([]);
  partitions = $state(0);
  caughtUp = $state(false);
  #held: LogRecord[][] = [];

  constructor(
    readonly topic: string,
    readonly stop: () => void,
  ) {}

  take({ fresh, partitions, caughtUp }: TopicUpdate) {
    if (fresh) this.#held = [];
    partitions.forEach((records, partition) => (this.#held[partition] ??= []).push(...records));
    // A part-read topic would show a wrong arrival order, and blank the plot after each reconnection.
    if (!caughtUp) return;
    this.records = inArrivalOrder(this.#held);
    this.partitions = partitions.length;
    this.caughtUp = true;
  }
}
