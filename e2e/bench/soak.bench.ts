import { execFileSync } from 'node:child_process';
import { startServer, whyNoKafka } from '../support/server';
import { astray, joinClass, sendSteadily } from './class-load';
import { median, p95, type Results } from './measure';

const LEARNERS = 600;
const SAMPLE_SECONDS = 10;

const residentMb = (pid?: number) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

export default async function (results: Results) {
  const minutes = Number(process.env.SOAK_MINUTES);
  if (!(minutes >= 1)) return results.skipped('give its length, as in SOAK_MINUTES=30 npm run bench -- soak');
  if (whyNoKafka) return results.skipped(whyNoKafka);
  const server = await startServer({ log: 'kafka' });
  try {
    const learners = await joinClass(server, LEARNERS);
    const memoryMb = [];
    const latencyMs = [];
    while (memoryMb.length * SAMPLE_SECONDS < minutes * 60) {
      latencyMs.push(p95(await sendSteadily(learners, SAMPLE_SECONDS)));
      memoryMb.push(residentMb(server.process.pid));
    }
    // The first third is left for the heap to find its size.
    const third = Math.floor(memoryMb.length / 3);
    const middleMb = median(memoryMb.slice(third, -third));
    results.figure(`server memory, ${LEARNERS} learners, middle third of ${minutes} min`, middleMb, 'MB');
    results.figure('server memory, last third', median(memoryMb.slice(-third)), 'MB', {
      atMost: 1.1 * middleMb,
    });
    results.figure(`send to received, median p95 of each ${SAMPLE_SECONDS} s`, median(latencyMs), 'ms', {
      atMost: 100,
    });
    results.figure('events lost or doubled', astray(learners), 'events', { atMost: 0 });
  } finally {
    await server.stop();
  }
}
