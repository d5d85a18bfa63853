import { SOCKET_LIMITS } from '../../src/protocol/limits';
import { labApi } from '../support/lab-api';
import { startServer, whyNoKafka } from '../support/server';
import { astray, joinClass, Learner, sendSteadily } from './class-load';
import { p95, type Results } from './measure';

const SECONDS = 15;

/** Writes, reads and asks as fast as the server allows, until the returned function is called. */
function pressLimits(learner: Learner) {
  let pressing = true;
  const api = labApi(learner.url);
  const repeat = async (work: () => Promise<unknown>) => {
    while (pressing) await work();
  };
  const pause = () => new Promise((resolve) => setTimeout(resolve, 20));
  const loops = Promise.all([
    repeat(() => learner.send(SOCKET_LIMITS.recordsPerMessage)),
    repeat(() => Promise.all([api.messages('sales'), pause()])),
    repeat(() => Promise.all([fetch(api.topics).then((response) => response.text()), pause()])),
  ]);
  return () => {
    pressing = false;
    return loops;
  };
}

export default async function (results: Results) {
  if (whyNoKafka) return results.skipped(whyNoKafka);
  const server = await startServer({ log: 'kafka' });
  try {
    const alone = await joinClass(server, 1);
    const aloneMs = p95(await sendSteadily(alone, 200, 25));
    results.figure('send to received through Kafka, 1 learner, p95', aloneMs, 'ms', { atMost: 50 });

    for (const [size, atMost] of [
      [300, 50],
      [600, 100],
    ]) {
      const startMs = performance.now();
      const learners = await joinClass(server, size);
      const joinedS = (performance.now() - startMs) / 1000;
      results.figure(`${size} learners get a lab, a socket and a topic`, joinedS, 's', { atMost: 10 });
      const classMs = p95(await sendSteadily(learners, SECONDS));
      results.figure(`send to received, ${size} learners at an event a second, p95`, classMs, 'ms', {
        atMost,
      });

      if (size === 300) {
        const calmMs = p95(await sendSteadily(learners, SECONDS));
        const stop = pressLimits(await Learner.join(server));
        const pressedMs = p95(await sendSteadily(learners, SECONDS));
        await stop();
        results.figure('the same once warm, p95', calmMs, 'ms');
        results.figure('and beside one learner at the limits, p95', pressedMs, 'ms', {
          atMost: 1.5 * calmMs,
        });
      }
      results.figure(`events lost or doubled, ${size} learners`, astray(learners), 'events', { atMost: 0 });
      for (const learner of learners) learner.leave();
    }
  } finally {
    await server.stop();
  }
}
