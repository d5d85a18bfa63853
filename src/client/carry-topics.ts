import { connect } from './connect';
import { BROWSER_LOG } from './link';

/** Moves the topics that a guest made in this browser's own log into the lab at this address. */
export async function carryBrowserTopics(labUrl: string) {
  if (connect().standingIn) return;
  if (!(await indexedDB.databases()).some(({ name }) => name === BROWSER_LOG)) return;
  const [{ BrowserLog }, { Lab }, { copyTopics }] = await Promise.all([
    import('./browser-log'),
    import('../protocol/lab'),
    import('../protocol/copy-topics'),
  ]);
  const guest = new Lab(new BrowserLog());
  const copied = await copyTopics(guest, {
    async createTopic(name, partitions) {
      const body = JSON.stringify({ name, partitions });
      return (await fetch(`${labUrl}/api/clusters/lab/topics`, { method: 'POST', body })).ok;
    },
    append: (topic, records) => connect().send(topic, records),
  });
  for (const topic of copied) await guest.deleteTopic(topic);
}
