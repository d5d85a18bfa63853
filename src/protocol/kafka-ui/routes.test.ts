import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { temporaryFolder } from '../../../e2e/support/server';
import { EmbeddedLog } from '../../../lab-server/log/embedded';
import { Lab } from '../lab';
import { LAB_LIMITS } from '../limits';
import { answer } from './routes';

const T = '/api/clusters/lab/topics';
const SALES = ['5 pasta', '62 bread', '58 milk', '125 rice', '70 eggs'];
const folder = temporaryFolder();
const log = new EmbeddedLog(folder);
afterAll(() => rmSync(folder, { recursive: true }));

let lab: Lab;
let labs = 0;
const call = (method: string, url: string, body?: unknown) =>
  answer(lab, { method, url, body: typeof body === 'string' ? body : JSON.stringify(body) });
const messages = async (query: string) => {
  const { body } = await call('GET', `${T}/t/messages/v2?${query}`);
  return [...body.matchAll(/^data:(.*)$/gm)].flatMap(([, json]) => JSON.parse(json).message ?? []);
};
const times = async (query: string) => (await messages(query)).map(({ value }) => parseInt(value));

// Partition 0 has 5, 58 and 70; partition 1 has 62 and 125.
beforeEach(async () => {
  lab = new Lab(log, `lab${++labs}-`);
  await call('POST', T, { name: 't', partitions: 2 });
  for (const [index, value] of SALES.entries()) {
    await call('POST', `${T}/t/messages`, { partition: index % 2, key: 'k', value, valueSerde: 'String' });
  }
});

describe('the Kafka UI routes', () => {
  it('write a request once for each Idempotency-Key and body, even after a restart', async () => {
    const post = (idempotencyKey: string, value: string) =>
      answer(new Lab(log, lab.topicPrefix), {
        method: 'POST',
        url: `${T}/t/messages`,
        body: JSON.stringify({ partition: 0, value }),
        idempotencyKey,
      });
    for (const sent of ['a.1 200', 'a.1 200', 'a.2 200', 'a.1 300', 'a.1 200'])
      await post(...sent.split(' '));
    expect(await times('mode=FROM_OFFSET&offset=3')).toEqual([200, 200, 300]);
    expect((await post('k'.repeat(101), '400')).status).toBe(400);
  });

  it('write compact JSON in the order that pipelines cut', async () => {
    expect((await call('GET', '/api/clusters')).body).toBe(
      '[{"name":"lab","status":"ONLINE","brokerCount":1,"topicCount":1}]',
    );
    expect((await call('GET', T)).body).toBe(
      '{"pageCount":1,"topics":[{"name":"t","internal":false,"partitionCount":2,"replicationFactor":1,"partitions":' +
        '[{"partition":0,"leader":1,"offsetMax":3,"offsetMin":0},{"partition":1,"leader":1,"offsetMax":2,"offsetMin":0}]}]}',
    );
    const { body } = await call('GET', `${T}/t/messages/v2?seekType=BEGINNING&limit=1`);
    expect(body.replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z/, 'NOW').split('\n\n')).toEqual([
      'data:{"type":"PHASE","phase":{"name":"Consumer created"}}',
      'data:{"type":"MESSAGE","message":{"partition":0,"offset":0,"timestamp":"NOW","timestampType":"CREATE_TIME","key":"k","headers":{},"value":"5 pasta"}}',
      'data:{"type":"DONE","consuming":{"messagesConsumed":1},"cursor":null}',
      '',
    ]);
  });

  it.each([
    ['', [70, 125, 58, 62, 5]],
    ['limit=2', [70, 125]],
    ['mode=EARLIEST&limit=9999', [5, 62, 58, 125, 70]],
    ['mode=LATEST&seekType=BEGINNING&limit=1', [70]],
    ['mode=EARLIEST&partitions=1', [62, 125]],
    ['mode=FROM_OFFSET&offset=1', [58, 125, 70]],
    ['mode=TO_OFFSET&offset=1', [62, 5]],
  ])('read "%s"', async (query, expected) => expect(await times(query)).toEqual(expected));

  it('read from a timestamp inclusively, and up to one exclusively', async () => {
    const milkMs = Date.parse((await messages('mode=EARLIEST'))[2].timestamp);
    expect(await times(`mode=FROM_TIMESTAMP&timestamp=${milkMs}`)).toEqual([58, 125, 70]);
    expect(await times(`mode=TO_TIMESTAMP&timestamp=${milkMs}`)).toEqual([62, 5]);
  });

  it('keep the order of one send across partitions, and hide its header', async () => {
    const records = [1, 0, 1, 0].map((partition, index) => ({ partition, key: null, value: `${index}` }));
    await lab.append('t', records, { id: 'send' });
    const latest = await messages('limit=4');
    expect(latest.map(({ value, headers }) => [value, headers])).toEqual(
      ['3', '2', '1', '0'].map((v) => [v, {}]),
    );
  });

  it('tail only what comes later', async () => {
    const reader = (await call('GET', `${T}/t/messages/v2?mode=TAILING`)).body.getReader();
    const next = async () => new TextDecoder().decode((await reader.read()).value);
    expect(await next()).toContain('PHASE');
    for (const content of ['30 tea', '31 jam']) {
      await call('POST', `${T}/t/messages`, { partition: 0, content });
      expect((await next()).match(/"value":".*?"/g)).toEqual([`"value":"${content}"`]);
    }
    await reader.cancel();
  });

  it.each([
    ['GET', `${T}/none`, undefined, 404, 4008, 'Topic not found'],
    ['DELETE', `${T}/none`, undefined, 404, 4008, 'Topic not found'],
    ['GET', `${T}/none/messages/v2`, undefined, 404, 4008, 'Topic not found'],
    ['GET', '/api/clusters/other/topics', undefined, 404, 4007, 'Cluster not found'],
    ['POST', T, { name: 't', partitions: 1 }, 400, 4016, 'already exists'],
    ['POST', T, { name: 'T', partitions: 1 }, 400, 4016, 'collides'],
    ['POST', T, { name: 'my topic', partitions: 1 }, 400, 4016, 'cannot name a topic'],
    ['POST', T, { name: 'u', partitions: 17 }, 400, 4016, 'from 1 to 16'],
    ['POST', T, { name: 'u' }, 400, 4001, 'partitions: is missing'],
    ['POST', T, '{name:u}', 400, 4001, 'not JSON'],
    ['POST', `${T}/t/messages`, { partition: 2 }, 400, 4002, 'partitions 0 to 1'],
    ['POST', `${T}/t/messages`, { partition: 0, value: 'é'.repeat(1025) }, 400, 4002, '2,048 bytes'],
    ['GET', `${T}/t/messages/v2?mode=FROM_OFFSET`, undefined, 400, 4002, 'offset is missing'],
    ['GET', `${T}/t/messages/v2?seekType=OFFSET`, undefined, 400, 4002, 'BEGINNING or LATEST'],
    ['GET', `${T}/t/messages`, undefined, 404, 4000, 'messages/v2'],
  ])('refuse %s %s (%#)', async (method, url, body, status, code, message) => {
    const reply = await call(method, url, body);
    expect([reply.status, JSON.parse(reply.body)]).toMatchObject([
      status,
      { code, message: expect.stringContaining(message) },
    ]);
  });

  it('answer any address and body without throwing', async () => {
    const url = fc.tuple(fc.constantFrom('', `${T}/`, `${T}/t/messages`, `${T}/t/messages/v2?`), fc.string());
    const request = fc.tuple(fc.constantFrom('GET', 'POST'), url, fc.oneof(fc.json(), fc.string()));
    await fc.assert(
      fc.asyncProperty(
        request,
        async ([method, parts, body]) => (await call(method, parts.join(''), body)).status < 500,
      ),
    );
  });
});

describe('a lab', () => {
  it("sees no other lab's topics, and refuses a name that Kafka would confuse", async () => {
    const other = new Lab(log, 'other-');
    await other.createTopic('a.b', 1);
    expect([...(await other.topics()).keys()]).toEqual(['a.b']);
    await expect(other.createTopic('a_b', 1)).rejects.toThrow('collides');
  });

  it('holds its limit of topics, even when they are asked for at once', async () => {
    const results = await Promise.allSettled(
      Array.from({ length: 70 }, (_, n) => lab.createTopic(`n${n}`, 1)),
    );
    expect((await lab.topics()).size).toBe(LAB_LIMITS.topics);
    expect(results.at(-1).reason.message).toContain('Delete a topic');
  });

  it('holds its limit of records until a topic is deleted', async () => {
    const records = (count: number) => Array(count).fill({ partition: 0, key: null, value: null });
    await lab.createTopic('bulk', 1);
    await lab.append('bulk', records(LAB_LIMITS.records - SALES.length));
    await expect(lab.append('t', records(1))).rejects.toThrow('at most 200,000 records');
    await lab.deleteTopic('bulk');
    await lab.append('t', records(1));
  });
});
