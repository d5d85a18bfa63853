import type { Projection, Write } from './scenario';

export type KeyField = 'atMs' | 'timeMs' | 'offset' | 'id';

/** The fields that each winner rule compares, in order of priority. */
export const WINNER_KEYS: Record<Projection['winner'], readonly KeyField[]> = {
  offset: ['offset'],
  ingested: ['atMs', 'offset', 'id'],
  event: ['timeMs', 'offset', 'id'],
  none: [],
};

/** The first field of the key in which two records differ. With none they tie. */
export const decidingField = ({ winner }: Projection, one: Write, other: Write) =>
  WINNER_KEYS[winner].find((field) => one[field] !== other[field]);

/** The time by which a projection files a record. */
export const filedAtMs = ({ timeMode }: Projection, write: Write) =>
  timeMode === 'event_time' ? write.timeMs : write.atMs;

export function bucketOf(projection: Projection, write: Write): number | undefined {
  const { bucketMs } = projection;
  return bucketMs === undefined ? undefined : Math.floor(filedAtMs(projection, write) / bucketMs) * bucketMs;
}
