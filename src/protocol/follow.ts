import type { Lab } from './lab';
import type { TopicUpdate } from './messages';

const RETRY_MS = 500;

/**
 * Delivers a topic's records as they come, until the returned function is called.
 * It reads no more until `deliver` resolves, so a slow reader costs no memory.
 */
export function follow(
  lab: Lab,
  topic: string,
  deliver: (update: TopicUpdate) => Promise<void> | void,
  start?: readonly number[],
): () => void {
  /** Undefined when the next update starts the topic afresh. */
  let from = start;
  let deletions = 0;
  let behind = false;
  let reading = false;
  let stopped = false;
  let delivered = { partitions: 0, caughtUp: false };

  async function readOn() {
    const deletionsBefore = deletions;
    const slices = (await lab.read(topic, from ?? [])) ?? [];
    if (stopped || deletions !== deletionsBefore) return;
    if (from?.some((offset, partition) => offset > (slices[partition]?.end ?? 0))) return restart();

    const fresh = !from;
    const caughtUp = slices.every(({ next, end }) => next >= end);
    const isNews = fresh || slices.length !== delivered.partitions || caughtUp !== delivered.caughtUp;
    from = slices.map(({ next }) => next);
    behind ||= !caughtUp;
    delivered = { partitions: slices.length, caughtUp };
    const partitions = slices.map(({ records }) => records);
    if (isNews || partitions.some(({ length }) => length > 0)) await deliver({ fresh, partitions, caughtUp });
  }

  function restart() {
    deletions++;
    from = undefined;
    behind = true;
  }

  async function catchUp() {
    behind = true;
    if (reading) return;
    reading = true;
    while (behind && !stopped) {
      behind = false;
      await readOn().catch(() => {
        // The log reports its own trouble; a follower only has to outlast it.
        behind = true;
        return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      });
    }
    reading = false;
  }

  const unwatch = lab.watch(topic, (change) => {
    if (change === 'deleted') restart();
    void catchUp();
  });
  void catchUp();
  return () => {
    stopped = true;
    unwatch();
  };
}
