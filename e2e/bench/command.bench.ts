import { seeded } from '../../src/core/random';
import { tidemark } from '../support/command';
import { median, timings, type Results } from './measure';

function scenarioOf(count: number) {
  const random = seeded(count);
  const events = Array.from({ length: count }, (_, index) => ({
    id: `e${index}`,
    key: `k${index % 20}`,
    time: `${index * 250 - Math.floor(random() * 8000)}ms`,
  }));
  return JSON.stringify({
    version: 1,
    kind: 'windows',
    window: { type: 'tumbling', size: '60s' },
    maxDelay: '5s',
    events,
  });
}

export default async function command(results: Results) {
  for (const [count, repeats, goal] of [
    [5, 15, { atMost: 150 }],
    [100_000, 3],
    [1_000_000, 1],
  ] as const) {
    const input = scenarioOf(count);
    const samples = await timings(repeats, () => {
      const { status, stderr } = tidemark(['run', '-', '--json'], input);
      if (status !== 0) throw new Error(stderr);
    });
    results.figure(`tidemark run --json, ${count.toLocaleString('en')} events`, median(samples), 'ms', goal);
  }
}
