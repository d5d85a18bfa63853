import kind from '../../src/core/join/kind';
import { traceOf } from '../../src/core/kind';
import { seeded } from '../../src/core/random';
import { editTimes, FRAME_MS, inSandbox } from './in-sandbox';
import { median, p95, timings, type Results } from './measure';

const JOINS = {
  'an interval join': { type: 'interval', lower: '0s', upper: '10s' },
  'a window join': { type: 'window', window: { type: 'tumbling', size: '10s' } },
};

/** Ten events a second under 100 keys, up to 5 s out of order. */
function eventsOf(count: number) {
  const random = seeded(1);
  const below = (bound: number) => Math.floor(random() * bound);
  return Array.from({ length: count }, (_, step) => ({
    key: `k${below(100)}`,
    time: `${100 * step + below(5000)}ms`,
    side: below(2) ? 'left' : 'right',
  }));
}

const scenario = (join: object, events: object[], delayMs = 3000) => ({
  version: 1,
  kind: 'join',
  join,
  maxDelay: { left: `${delayMs}ms`, right: '3s' },
  events,
});

export default async function (results: Results) {
  const many = eventsOf(100_000);
  for (const [name, join] of Object.entries(JOINS)) {
    let delayMs = 0;
    const samples = await timings(15, () => traceOf(kind, scenario(join, many, (delayMs += 200))));
    results.figure(`${name} of 100,000 events, run again with another delay`, median(samples), 'ms');
  }

  await inSandbox('join', async (page, open) => {
    const delays = Array.from({ length: 60 }, (_, move) => move % 10);
    for (const [name, join] of Object.entries(JOINS))
      for (const events of [eventsOf(30), many]) {
        const title = `${name} of ${events.length.toLocaleString('en')} events`;
        await open(scenario(join, events), title);
        results.figure(
          `slider on ${title}, input to layout, p95`,
          p95(await editTimes(page, 'Left: max delay', delays)),
          'ms',
          events === many ? undefined : { atMost: FRAME_MS },
        );
      }
  });
}
