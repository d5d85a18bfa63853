import { afterAll, afterEach, expect, it, vi } from 'vitest';
import { REAL_RUN_LIMITS } from '../../src/protocol/hops';
import { Hosting } from './hosting';

const hosting = new Hosting();
afterAll(() => hosting.close());
afterEach(() => vi.restoreAllMocks());

function run(calls) {
  const lab = {};
  hosting.host(lab, { version: 1, kind: 'budget', budget: '60s', calls });
  return hosting.run(lab);
}

it('refuses a run past the cap for the whole server, and takes one again when others end', async () => {
  const widest = [{ name: 'a', copies: 5, retry: { attempts: 20 } }];
  const { callsAtOnce, calls } = REAL_RUN_LIMITS;
  const admitted = Array.from({ length: callsAtOnce / calls }, () => run(widest));
  await expect(run([{ name: 'small' }])).rejects.toThrow('The server is busy with other real runs.');
  for (const { outcome } of await Promise.all(admitted)) expect(outcome).toBe('ok');
  expect((await run(widest)).outcome).toBe('ok');
}, 30_000);

it('measures a late timer, and makes up for it in the next sleep', async () => {
  await run([{ name: 'warm' }]);
  // The clock leaps 5 s during the first hop's sleep.
  const now = performance.now.bind(performance);
  setTimeout(() => vi.spyOn(performance, 'now').mockImplementation(() => now() + 5000), 1000);
  const { hops } = await run([{ name: 'a', work: '3s', calls: [{ name: 'b', work: '5500ms' }] }]);
  const { startMs, exitMs } = hops[1];
  expect(startMs).toBeGreaterThan(5000);
  expect(exitMs).toBeGreaterThanOrEqual(8500);
  expect(exitMs - startMs).toBeLessThan(5000);
}, 30_000);
