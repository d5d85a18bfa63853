/** The Kafka UI routes of the lab at this address. */
export function labApi(url: string) {
  const topics = `${url}/api/clusters/lab/topics`;
  const post = (path: string, body: object) =>
    fetch(topics + path, { method: 'POST', body: JSON.stringify(body) });
  return {
    topics,
    create: (name: string, partitions = 1) => post('', { name, partitions }),
    produce: (topic: string, value: string, partition = 0) =>
      post(`/${topic}/messages`, { partition, value }),
    async messages(topic: string, query = 'mode=EARLIEST&limit=500') {
      const text = await (await fetch(`${topics}/${topic}/messages/v2?${query}`)).text();
      return [...text.matchAll(/^data:(.*)$/gm)].flatMap(([, json]) => JSON.parse(json).message ?? []);
    },
  };
}
