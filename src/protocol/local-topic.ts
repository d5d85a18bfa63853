import type { TopicInfo } from './log';

/** Describes a topic of a log that has one node, from each partition's next offset and its first. */
export const describeEnds = (
  ends: readonly number[] | undefined,
  starts: readonly number[] = [],
): TopicInfo | undefined =>
  ends && {
    replicationFactor: 1,
    partitions: ends.map((offsetMax, partition) => ({
      partition,
      leader: 1,
      offsetMax,
      offsetMin: starts[partition] ?? 0,
    })),
  };
