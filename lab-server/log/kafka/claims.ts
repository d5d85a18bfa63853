import { CODE, errorFor } from './codes';
import type { Connection } from './connection';
import { topicSettings } from './topics';

const TOPIC_RESOURCE = 2;
const SET_ON_TOPIC = 1;

/** Those of a lone broker's topics that have other settings than the server gives its own. */
export async function withOwnSettings(broker: Connection, topics: string[]) {
  const ours = Object.entries(topicSettings(1)).map((pair) => pair.join('='));
  const { resources } = await broker.describeConfigs({
    resources: topics.map((name) => ({ type: TOPIC_RESOURCE, name })),
  });
  return resources
    .filter(({ configEntries }) => {
      const set = configEntries
        .filter(({ configSource }) => configSource === SET_ON_TOPIC)
        .map(({ configName, configValue }) => `${configName}=${configValue}`);
      return String(set.sort()) !== String(ours.sort());
    })
    .map(({ resourceName }) => resourceName);
}

/** A lone broker's topics in which a consumer group has committed offsets. Deleting the topic would delete that too. */
export async function withGroupOffsets(broker: Connection) {
  const checked = <Reply extends { errorCode: number }>(reply: Reply) => {
    if (reply.errorCode !== CODE.none) throw errorFor(reply.errorCode);
    return reply;
  };
  const topics = [];
  for (const { groupId } of checked(await broker.listGroups()).groups) {
    const { responses } = checked(await broker.offsetFetch({ groupId, topics: [] }));
    topics.push(...responses.map(({ topic }) => topic));
  }
  return topics;
}
