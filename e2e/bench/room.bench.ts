import { setTimeout } from 'node:timers/promises';
import { firstInstructor, newClass } from '../support/classroom';
import { phoneOf, projectorOf } from '../support/lecture';
import { startServer, whyNoKafka } from '../support/server';
import { p95, type Results } from './measure';

const PHONES = 600;
const SECONDS = 15;

export default async function (results: Results) {
  if (whyNoKafka) return results.skipped(whyNoKafka);
  const server = await startServer({ log: 'kafka' });
  try {
    const grace = await firstInstructor(server);
    const taught = await newClass(grace);
    const projector = await projectorOf(grace, taught);
    projector.send({ type: 'show', slide: { type: 'room' } });
    await projector.until(({ room }) => room?.running);

    let startMs = performance.now();
    const phones = await Promise.all(
      Array.from({ length: PHONES }, (_, at) => taught.join(`Student ${at}`).then(phoneOf)),
    );
    results.figure(`${PHONES} students join and get a till`, (performance.now() - startMs) / 1000, 's', {
      atMost: 10,
    });

    const latenciesMs: number[] = [];
    startMs = performance.now();
    await Promise.all(
      phones.map(async (phone, at) => {
        for (let second = 0; second < SECONDS; second++) {
          await setTimeout(Math.max(0, startMs + 1000 * (second + at / PHONES) - performance.now()));
          const sentMs = performance.now();
          const sale = { id: `s${second}`, timeMs: Math.round(sentMs - startMs), item: 'milk' };
          phone.send({ type: 'sell', round: 1, sales: [sale] });
          await phone.until(() => phone.sales.length > second);
          latenciesMs.push(performance.now() - sentMs);
        }
      }),
    );
    results.figure(
      `sale to receipt through Kafka, ${PHONES} tills at a sale a second, p95`,
      p95(latenciesMs),
      'ms',
      { atMost: 100 },
    );

    startMs = performance.now();
    projector.send({ type: 'show', room: { latenessMs: 5000 } });
    await Promise.all(phones.map((phone) => phone.until(({ room }) => room?.latenessMs === 5000)));
    results.figure('a new lateness reaches every phone', performance.now() - startMs, 'ms', { atMost: 300 });

    await setTimeout(1000);
    const astray = Math.abs(projector.sales.length - PHONES * SECONDS);
    results.figure('sales lost or doubled on the projector', astray, 'sales', { atMost: 0 });
    for (const { socket } of [projector, ...phones]) socket.terminate();
  } finally {
    await server.stop();
  }
}
