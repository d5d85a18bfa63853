import kind from '../../src/core/contract/kind';
import { traceOf } from '../../src/core/kind';
import { seeded } from '../../src/core/random';
import { editTimes, FRAME_MS, inSandbox } from './in-sandbox';
import { median, p95, timings, type Results } from './measure';

/** Jittered trades under all three winner rules. */
function trades(count: number) {
  const random = seeded(count);
  return {
    version: 1,
    kind: 'contract',
    sources: [{ id: 'trades', lateness: 'clock_lag', gate: 'terminal_proof' }],
    projections: ['offset', 'ingested', 'event'].map((winner) => ({
      id: winner,
      source: 'trades',
      timeMode: 'event_time',
      bucket: '10s',
      winner,
    })),
    steps: Array.from({ length: count }, (_, n) => ({
      at: `${n + 20}s`,
      op: 'write',
      source: 'trades',
      partition: `d${Math.floor(n / 1000)}`,
      id: `t${n}`,
      offset: n + Math.floor(random() * 5),
      time: `${n + Math.floor(random() * 20)}s`,
    })),
  };
}

export default async function (results: Results) {
  for (const count of [5_000, 50_000]) {
    const json = trades(count);
    results.figure(
      `${count.toLocaleString('en')} writes through three projections`,
      median(await timings(3, () => traceOf(kind, json))),
      'ms',
    );
  }

  await inSandbox('contract', async (page, open) => {
    const moves = Array.from({ length: 100 }, (_, move) => move);
    await open(trades(200), '200 writes');
    const edits = await editTimes(
      page,
      'Event time (s)',
      moves.map((move) => 190 + (move % 20)),
    );
    results.figure('an edit of 200 writes, input to layout, p95', p95(edits), 'ms', { atMost: FRAME_MS });
    await open(trades(5_000), '5,000 writes');
    const steps = await editTimes(
      page,
      'Position',
      moves.map((move) => 4_000 + move),
    );
    results.figure('a step through 5,000 writes, input to layout, p95', p95(steps), 'ms', {
      atMost: FRAME_MS,
    });
  });
}
