import { readWhole } from '../../src/protocol/copy-topics';
import { isUnavailable } from '../../src/protocol/log-error';
import type { Context } from '../context';
import { yieldToUrgent } from '../priority';

/** A lab's topics for an export. While they are away, the export goes ahead and says that it lacks them. */
export async function exportedTopics({ labs, log }: Context, labId: string | null) {
  const lab = labs.byId(labId ?? '');
  if (!lab) return { topics: [] };
  try {
    return await log.unlessTroubled(async () => {
      const topics = [];
      for (const [name, partitions] of await lab.topics()) {
        await yieldToUrgent();
        topics.push({ name, partitions, records: await readWhole(log.log, lab.topicPrefix + name) });
      }
      return { topics };
    });
  } catch (error) {
    if (!isUnavailable(error)) throw error;
    return { topics: null, topicsMissing: `${(error as Error).message} Export again to get them.` };
  }
}
