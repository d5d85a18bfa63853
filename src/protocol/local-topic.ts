import type { TopicInfo } from './log';

/** Describes a topic of a log that has one node and forgets nothing, from each partition's next offset. */
export const describeEnds = (ends: readonly number[] | undefined): TopicInfo | undefined =>
  ends && {
    replicationFactor: 1,
    partitions: ends.map((offsetMax, partition) => ({ partition, leader: 1, offsetMax, offsetMin: 0 })),
  };
