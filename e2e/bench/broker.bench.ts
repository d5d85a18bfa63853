import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { range, sum } from 'd3-array';
import { firstInstructor, newClass } from '../support/classroom';
import { tidemark } from '../support/command';
import { labApi } from '../support/lab-api';
import { startServer, temporaryFolder, whyNoKafka } from '../support/server';
import { p95, type Results } from './measure';

const [CLASSES, STUDENTS, PARTITIONS] = [20, 10_000, 4];
const AT_ONCE = 50;

/** The result of each piece of work, and the seconds that all took. */
async function forEach<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>) {
  const startMs = performance.now();
  const results: Result[] = [];
  const queue = items.entries();
  await Promise.all(
    range(AT_ONCE).map(async () => {
      for (const [at, item] of queue) results[at] = await work(item);
    }),
  );
  return { results, seconds: (performance.now() - startMs) / 1000 };
}

async function secondsOf(work: () => unknown) {
  const startMs = performance.now();
  await work();
  return (performance.now() - startMs) / 1000;
}

export default async function (results: Results) {
  if (whyNoKafka) return results.skipped(whyNoKafka);
  if (!existsSync('/proc/self/fd')) return results.skipped("a broker's open files are counted on Linux");
  const folder = temporaryFolder();
  const dataDir = join(folder, 'data');
  let server = await startServer({ log: 'kafka', dataDir });
  const brokerPid = () => readFileSync(join(dataDir, 'kafka/pid'), 'utf8');
  const firstPid = brokerPid();
  let mostFiles = 0;
  const counting = setInterval(() => {
    if (existsSync(`/proc/${firstPid}`))
      mostFiles = Math.max(mostFiles, readdirSync(`/proc/${firstPid}/fd`).length);
  }, 1000);

  try {
    const instructor = await firstInstructor(server);
    const classes = await Promise.all(range(CLASSES).map((at) => newClass(instructor, `Class ${at}`)));
    const joined = await forEach(range(STUDENTS), async (at) => {
      const lab = labApi((await classes[at % CLASSES].join(`Student ${at}`)).lab!);
      await lab.create('sales', PARTITIONS);
      for (const partition of range(PARTITIONS)) await lab.produce('sales', `0 ${at}`, partition);
      return lab;
    });
    const labs = joined.results;
    results.figure(
      `${STUDENTS} students join and fill a topic of ${PARTITIONS} partitions`,
      joined.seconds,
      's',
    );

    const backMs = [];
    for (const at of range(200))
      backMs.push(1000 * (await secondsOf(() => labs[at].produce('sales', `1 ${at}`))));
    results.figure('a write to a topic that was in the cold store, p95', p95(backMs), 'ms', { atMost: 250 });
    const again = await forEach(range(200, STUDENTS), (at) => labs[at].produce('sales', `1 ${at}`));
    results.figure('all the others write again', again.seconds, 's');

    const expected = (at: number) => [
      `0 0 0 ${at}`,
      `0 1 1 ${at}`,
      ...range(1, PARTITIONS).map((one) => `${one} 0 0 ${at}`),
    ];
    results.figure('times that the broker died', Number(brokerPid() !== firstPid), 'times', { atMost: 0 });
    results.figure("the broker's open files, at most", mostFiles, 'files', { atMost: 10_000 });
    const heap = execFileSync('jcmd', [firstPid, 'GC.class_histogram'], { encoding: 'utf8' });
    results.figure("the broker's live heap", Number(/Total +\d+ +(\d+)/.exec(heap)![1]) / 2 ** 20, 'MB', {
      atMost: 600,
    });
    results.figure(
      'a backup',
      await secondsOf(() => tidemark(['backup', join(folder, 'backup'), '--data', dataDir])),
      's',
    );

    await server.stop('SIGKILL');
    process.kill(Number(firstPid), 'SIGKILL');
    const restart = async () => (server = await startServer({ log: 'auto', dataDir, port: server.port }));
    results.figure('a start after kill -9 of server and broker', await secondsOf(restart), 's');
    const wrong = await forEach(range(STUDENTS), async (at) => {
      const messages = await labs[at].messages('sales');
      const lines = messages.map(({ partition, offset, value }) => `${partition} ${offset} ${value}`);
      return Number(String(lines.sort()) !== String(expected(at)));
    });
    results.figure('topics with a record lost, doubled or moved', sum(wrong.results), 'topics', {
      atMost: 0,
    });
  } finally {
    clearInterval(counting);
    await server.stop();
    rmSync(folder, { recursive: true });
  }
}
