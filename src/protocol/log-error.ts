import { InputError } from '../core/problem';
import type { NewRecord } from './log';

/** After `unavailable` a write may or may not have happened; after the others it has not. */
export type LogFault = 'no-topic' | 'no-partition' | 'bad-topic' | 'limit' | 'full' | 'unavailable';

export class LogError extends InputError {
  constructor(
    readonly fault: LogFault,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export const isUnavailable = (error: unknown) => error instanceof LogError && error.fault === 'unavailable';

export const noTopic = () => new LogError('no-topic', 'Topic not found');

/** Refuses records for a topic, or a partition, that is not there. */
export function checkPartitions(
  records: readonly Pick<NewRecord, 'partition'>[],
  partitions: number | undefined,
) {
  if (!partitions) throw noTopic();
  const stray = records.find(({ partition }) => partition < 0 || partition >= partitions);
  if (!stray) return;
  const has = partitions === 1 ? 'only partition 0' : `partitions 0 to ${partitions - 1}`;
  throw new LogError('no-partition', `There is no partition ${stray.partition}: the topic has ${has}.`);
}
