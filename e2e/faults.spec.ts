import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { firstInstructor, newClass, PASSWORD, Person } from './support/classroom';
import { tidemark } from './support/command';
import { expect as expectSoon, test } from './support/fixtures';
import { startCluster } from './support/kafka-cluster';
import { labApi } from './support/lab-api';
import { learnerOn } from './support/learner';
import {
  launchServer,
  startServer,
  temporaryFolder,
  whyNoKafka,
  type ServerSettings,
} from './support/server';

const expect = expectSoon.configure({ timeout: 120_000 });
test.describe.configure({ timeout: 400_000 });

let dataDir: string;
let cleanUps: (() => unknown)[];
test.beforeEach(() => {
  dataDir = temporaryFolder();
  cleanUps = [() => rmSync(dataDir, { recursive: true })];
});
test.afterEach(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

async function serve(settings: ServerSettings, start = startServer) {
  const server = await start({ dataDir, ...settings });
  cleanUps.push(() => server.stop());
  return server;
}

const brokerPid = () => Number(readFileSync(join(dataDir, 'kafka/pid'), 'utf8'));
const isBroker = (pid: number) =>
  execFileSync('ps', ['-A', '-ww', '-o', 'pid=,command='], { encoding: 'utf8' }).match(
    `(^|\\n) *${pid} .*kafka`,
  ) !== null;

/** The process can then write to no file beyond this size, which it meets just as it would a full disk. */
const limitFileSize = (pid: number, bytes: number | 'unlimited') =>
  execFileSync('prlimit', ['--pid', `${pid}`, `--fsize=${bytes}:unlimited`]);
const has = (program: string) => Boolean(which.sync(program, { nothrow: true }));

async function carriesOn(learner) {
  const before = (await learner.values()).length;
  await expect.poll(async () => (await learner.values()).length).toBeGreaterThan(before + 10);
  await expect.poll(learner.status).toMatchObject({ state: 'connected' });
}

for (const log of ['embedded', 'kafka'] as const) {
  test(`kill -9 of the server loses and doubles nothing on the ${log} log`, async ({ page }) => {
    test.skip(log === 'kafka' && Boolean(whyNoKafka), whyNoKafka);
    const first = await serve({ log });
    const learner = await learnerOn(page, first.url);
    const finish = await learner.keepSending();
    await carriesOn(learner);
    const before = await learner.records();
    const orphan = log === 'kafka' && brokerPid();

    await first.stop('SIGKILL');
    await expect
      .poll(learner.status)
      .toMatchObject({ trouble: expect.stringContaining('cannot be reached') });
    await serve({ log: 'auto', port: first.port });
    await carriesOn(learner);

    await expect.poll(learner.values).toEqual(await finish());
    expect((await learner.records()).slice(0, before.length)).toEqual(before);
    expect(orphan && isBroker(orphan)).toBe(false);
  });
}

test('a panel and a lesson that are asked for while the server is away come when it is back', async ({
  page,
  pageErrors,
}) => {
  let server = await serve({ log: 'embedded' });
  async function whileAway(act: () => Promise<void>) {
    await server.stop('SIGKILL');
    await Promise.all([page.waitForEvent('requestfailed'), act()]);
    await expect(page.getByRole('status', { name: 'Log' })).toContainText('cannot be reached');
    server = await serve({ log: 'embedded', port: server.port });
  }
  await page.goto(`${server.url}/lab/windows?preset=five-sales`);
  const lateness = page.getByLabel('Allowed lateness, typed');
  await lateness.fill('17');
  await lateness.press('Enter');

  await whileAway(() => page.getByRole('button', { name: 'Compare engines' }).click());
  await expect(page.getByRole('region', { name: 'Compare engines' })).toBeVisible();
  await expect(lateness).toHaveValue('17');

  await page.getByRole('link', { name: 'Course', exact: true }).click();
  const lesson = page.locator('a[href$="lessons/budget-chain"]').first();
  await lesson.waitFor();
  await whileAway(() => lesson.click());
  await expect(page.locator('[data-lab=budget]')).toBeVisible();
  // The console is told of each download that failed, and of nothing else.
  for (const error of pageErrors.splice(0))
    expect(error).toMatch(/Unable to preload|Failed to fetch dynamically/);
});

test('what was sent while the server was away outlives its tab, and counts once', async ({
  context,
  page,
}) => {
  let server = await serve({ log: 'embedded' });
  const learner = await learnerOn(page, server.url);
  await learner.send('1');
  const other = await learnerOn(await context.newPage(), server.url);
  await server.stop('SIGKILL');
  await page.evaluate(() => {
    const send = (value: string) => void window.lab.send('sales', [{ partition: 0, key: null, value }]);
    send('2');
    void window.lab.deleteTopic('sales');
    void window.lab.ensureTopic('sales', 3);
    ['3', '4'].forEach(send);
  });
  await page.close();

  server = await serve({ log: 'embedded', port: server.port });
  const reopened = await learnerOn(await context.newPage(), server.url);
  await other.send('5');
  for (const tab of [other, reopened]) await expect.poll(tab.values).toEqual(['3', '4', '5']);
});

test('a page whose script the server does not have says so', async ({ page }) => {
  const server = await serve({ log: 'embedded' });
  await page.route('**/GlossaryPage-*.js', (route) => route.fulfill({ status: 404 }));
  await page.goto(`${server.url}/glossary`);
  await expect(page.getByRole('heading', { name: 'This page could not be loaded' })).toBeVisible();
});

test('a full disk lets an instructor in, refuses a send, and takes the next once there is room', async ({
  page,
}) => {
  test.skip(!has('prlimit'), 'A full disk is staged with prlimit, which only Linux has');
  const server = await serve({ log: 'embedded' });
  const learner = await learnerOn(page, server.url);
  await learner.send('1');
  const streams = await newClass(await firstInstructor(server));
  limitFileSize(server.process.pid, 1);
  const grace = new Person(server.url);
  await grace.post('api/session', { name: 'Grace', password: PASSWORD });
  expect(await grace.get(`${streams.path}/gradebook`)).toMatchObject({ rows: [] });
  await expect(newClass(grace)).rejects.toThrow(/^507 .*disk is full/);
  await expect(learner.send('2')).rejects.toThrow('disk is full');
  expect((await fetch(`${server.url}/api/labs`, { method: 'POST' })).status).toBe(507);
  limitFileSize(server.process.pid, 'unlimited');
  await learner.send('3');
  await expect.poll(learner.values).toEqual(['1', '3']);
  expect(await server.newLab()).toContain('/api/labs/');
});

test.describe('on Kafka', () => {
  test.skip(Boolean(whyNoKafka), whyNoKafka);

  test('a broker that is killed, or cannot write, comes back with nothing lost or doubled', async ({
    page,
  }) => {
    const server = await serve({ log: 'kafka' });
    const learner = await learnerOn(page, server.url);
    const finish = await learner.keepSending();
    await carriesOn(learner);

    process.kill(brokerPid(), 'SIGKILL');
    await expect
      .poll(learner.status)
      .toMatchObject({ trouble: expect.stringContaining('Kafka is restarting') });
    await carriesOn(learner);

    if (has('prlimit')) {
      const full = brokerPid();
      limitFileSize(full, 1);
      await expect.poll(() => isBroker(full)).toBe(false);
      await carriesOn(learner);
    }
    await expect.poll(learner.values).toEqual(await finish());

    const last = brokerPid();
    await server.stop('SIGINT');
    expect([server.process.exitCode, isBroker(last)]).toEqual([0, false]);
  });

  test('with no Java a class goes on, and what it owes to Kafka is done later', async ({ page }) => {
    const first = await serve({ log: 'kafka' });
    const grace = await firstInstructor(first);
    const streams = await newClass(grace);
    await grace.post(`${streams.path}/assignments`, {
      title: 'Week 1',
      exercises: [{ id: 'two-clocks/offset' }],
    });
    const [ada, ben] = [await streams.join('Ada'), await streams.join('Ben')];
    for (const { lab } of [ada, ben]) {
      await labApi(lab).create('sales');
      await labApi(lab).produce('sales', '58 milk');
    }
    await first.stop();
    const labTopics = () => readdirSync(join(dataDir, 'kafka/data')).filter((name) => /-sales-0$/.test(name));

    const env = { JAVA_HOME: '/nowhere' };
    const server = await serve({ log: 'auto', port: first.port, env }, launchServer);
    await expect.poll(server.output).toMatch(/no \/nowhere\/bin\/java[^]*Topics are away/);
    expect((await fetch(`${server.url}/api/health`)).status).toBe(503);
    expect(await (await labApi(ada.lab).produce('sales', '62 bread')).json()).toMatchObject({
      message: expect.stringMatching(/^Topics are away.*Nothing was changed/),
    });
    const [{ exercises }] = await ada.get('api/student/assignments');
    await ada.post(`api/student/exercises/${exercises[0].id}`, {
      id: 'the-only-try',
      answer: { type: 'fill', values: ['99'] },
    });
    await grace.delete(`${streams.path}/students/${ben.id}`);
    expect((await grace.get(`${streams.path}/gradebook`)).rows).toMatchObject([{ cells: [{ tries: 1 }] }]);
    expect((await grace.get(`${streams.path}/export`)).students).toMatchObject([
      { name: 'Ada', topics: null, topicsMissing: expect.stringContaining('Topics are away') },
    ]);
    const backup = tidemark(['backup', join(dataDir, 'backup'), '--data', dataDir], undefined, env);
    expect([backup.stdout, backup.stderr]).toEqual([expect.stringContaining('1 student and 1 topic'), '']);

    await page.goto(`${server.url}/lessons/two-clocks`);
    const status = page.getByRole('status', { name: 'Log' });
    await expect(status).toContainText('Topics are away');
    await status.getByRole('button', { name: 'Go on with topics in this browser' }).click();
    await expect(status).toHaveText('In-browser log');
    await page.getByRole('button', { name: /Ada/ }).first().click();
    await expect(page.locator('[data-lab=windows]')).toContainText('Ada');

    await server.stop();
    expect(labTopics()).toHaveLength(2);
    await serve({ log: 'auto', port: first.port });
    await expect.poll(labTopics).toHaveLength(1);
    expect(await labApi(ada.lab).messages('sales')).toMatchObject([{ offset: 0, value: '58 milk' }]);
  });

  test('an embedded folder moves to Kafka with its offsets, takes kcat, and stays there', async ({
    page,
  }) => {
    test.skip(!has('kcat'), 'kcat is not installed');
    const embedded = await serve({ log: 'embedded' });
    const learner = await learnerOn(page, embedded.url);
    await learner.send('5 pasta', '62 bread', '58 milk', '125 rice');
    await expect.poll(learner.values).toHaveLength(4);
    const before = await learner.records();
    await embedded.stop();

    const server = await serve({ log: 'kafka', port: embedded.port }, launchServer);
    const starting = await fetch(`${server.url}/api/health`);
    expect([starting.status, (await starting.json()).log]).toEqual([503, undefined]);
    expect((await fetch(server.url)).status).toBe(200);

    await expect.poll(learner.status).toMatchObject({ state: 'connected', log: 'kafka' });
    const { brokers, topicPrefix } = (await learner.status()).kafka;
    execFileSync('kcat', ['-P', '-b', brokers, '-t', `${topicPrefix}sales`, '-p', '1'], { input: '70 eggs' });
    await expect
      .poll(learner.records)
      .toMatchObject([...before, { partition: 1, offset: 1, value: '70 eggs' }]);

    await server.stop();
    await expect(serve({ log: 'embedded' })).rejects.toThrow('keeps its events in Kafka');
    await expect(serve({ log: 'auto', env: { KAFKA_BROKERS: brokers } })).rejects.toThrow(
      'Unset KAFKA_BROKERS',
    );

    const identity = join(dataDir, 'kafka/data/meta.properties');
    writeFileSync(identity, readFileSync(identity, 'utf8').replace('node.id=1', 'node.id=2'));
    const broken = await serve({ log: 'auto', port: embedded.port }, launchServer);
    await expect.poll(broken.output).toMatch(/Kafka would not start \(.*node id.*broker\.log/);
    await expect.poll(learner.status).toMatchObject({ trouble: 'Topics are away: Kafka would not start.' });
    writeFileSync(identity, readFileSync(identity, 'utf8').replace('node.id=2', 'node.id=1'));
    await learner.send('80 tea');
    await expect.poll(learner.values).toHaveLength(6);
    expect(readFileSync(join(dataDir, 'kafka/broker.log'), 'utf8')).toContain('node id');
  });

  test('a class carries on over SASL and TLS while one of three brokers is killed', async ({ page }) => {
    const cluster = await startCluster();
    cleanUps.push(cluster.stop);
    let server;
    await expect(async () => {
      server = await serve({ log: 'auto', env: cluster.env });
    }).toPass({ intervals: [2000] });
    const neighbour = labApi(await server.newLab());
    const clusters = neighbour.topics.replace('/lab/topics', '');
    await expect.poll(async () => (await fetch(clusters)).json()).toMatchObject([{ brokerCount: 3 }]);

    const learner = await learnerOn(page, server.url);
    const finish = await learner.keepSending();
    await carriesOn(learner);
    const sales = await (await fetch(`${labApi((await learner.status()).url).topics}/sales`)).json();
    expect(sales.replicationFactor).toBe(3);

    await cluster.kill(sales.partitions[0].leader);
    await carriesOn(learner);
    await expect.poll(learner.values).toEqual(await finish());
    expect((await neighbour.create('later')).status).toBe(200);
    expect((await neighbour.produce('later', '1')).status).toBe(200);

    await server.stop();
    const startWith = (env: object) => serve({ log: 'auto', env: { ...cluster.env, ...env } }, launchServer);
    for (const [env, fix] of [
      [{ KAFKA_SASL_PASSWORD: 'wrong' }, 'Check KAFKA_SASL_USERNAME'],
      [{ KAFKA_TLS_CA: undefined }, 'KAFKA_TLS_CA names'],
    ]) {
      const refused = await startWith(env);
      await expect.poll(refused.output).toContain(fix);
      expect((await fetch(`${refused.url}/api/health`)).status).toBe(503);
      await refused.stop();
    }
    await expect(startWith({ KAFKA_BROKERS: undefined })).rejects.toThrow('Name its brokers');
  });
});
