import { rmSync } from 'node:fs';
import { launchServer, startServer, temporaryFolder, whyNoKafka } from '../support/server';
import { median, type Results } from './measure';

export default async function (results: Results) {
  if (whyNoKafka) return results.skipped(whyNoKafka);
  const dataDir = temporaryFolder();
  await (await startServer({ log: 'kafka', dataDir })).stop();
  const pageMs = [];
  const readyMs = [];
  for (let round = 0; round < 3; round++) {
    const startMs = performance.now();
    const server = await launchServer({ log: 'auto', dataDir });
    await (await fetch(server.url)).text();
    pageMs.push(performance.now() - startMs);
    await server.healthy();
    readyMs.push(performance.now() - startMs);
    await server.stop();
  }
  rmSync(dataDir, { recursive: true });
  results.figure('a second tidemark serve, to its first page', median(pageMs), 'ms', { atMost: 1000 });
  results.figure('a second tidemark serve, to Kafka being ready', median(readyMs), 'ms');
}
