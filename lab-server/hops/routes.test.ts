import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startServer } from '../server';

let server, dataDir;
beforeAll(async () => {
  dataDir = await mkdtemp(join(tmpdir(), 'tidemark-hops-'));
  server = await startServer({
    port: 0,
    host: '127.0.0.1',
    dataDir,
    log: 'embedded',
    packageDir: process.cwd(),
    say() {},
  });
  await server.ready;
});
afterAll(async () => {
  await server.close();
  await rm(dataDir, { recursive: true });
});

async function newLab() {
  const { url } = await (await fetch(`http://127.0.0.1:${server.port}/api/labs`, { method: 'POST' })).json();
  const read = async (response) => ({ http: response.status, ...(await response.json()) });
  const send = (method) => (calls, rest) =>
    fetch(`${url}/api/hops`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ version: 1, kind: 'budget', budget: '60s', calls, ...rest }),
    }).then(read);
  return {
    run: send('POST'),
    host: send('PUT'),
    call: (name, headers) => fetch(`${url}/api/hops/${name}`, { headers }).then(read),
  };
}

// Times are left to the benchmark: every gap here is wide enough for a busy machine.
describe.concurrent('a real run', { timeout: 30_000 }, () => {
  const pair = (api, db) => [{ name: 'api', ...api, calls: [{ name: 'db', ...db }] }];

  it.each([
    [{ propagation: 'deadline' }, /^x-deadline-ms: \d{13}$/],
    [{ propagation: 'remaining' }, /^grpc-timeout: [34]\d{4}m$/],
    [{ propagation: 'remaining', header: 'X-Client-Timeout-Ms' }, /^X-Client-Timeout-Ms: [34]\d{4}$/],
  ])('carries its header under %o', async (mode, header) => {
    const { outcome, hops } = await (await newLab()).run(pair({ work: '3s', margin: '20s' }), mode);
    expect(outcome).toBe('ok');
    expect(hops[1].header).toMatch(header);
    expect(hops[1].receivedMs).toBeLessThan(39_000);
  });

  it('aborts down the chain when the user leaves, unless a hop tells nobody', async () => {
    const leaving = async (onCancel) =>
      (await (await newLab()).run(pair({ onCancel }, { work: '4s' }), { cancelAt: '2s' })).hops.map(
        ({ status }) => status,
      );
    expect(await Promise.all([leaving('propagate'), leaving('stop')])).toEqual([
      ['cancelled', 'cancelled'],
      ['cancelled', 'ok'],
    ]);
  });

  it('works on after a plain timeout', async () => {
    const result = await (
      await newLab()
    ).run([{ name: 'pay', work: '2s' }], { budget: '1500ms', propagation: 'timeout' });
    expect(result).toMatchObject({
      outcome: 'deadline-exceeded',
      hops: [{ status: 'ok', receivedMs: 1500 }],
    });
  });

  it('multiplies retries, and flags a partial answer', async () => {
    const retry = { attempts: 3 };
    const lab = await newLab();
    expect((await lab.run(pair({ retry }, { retry, failureRate: 1 }))).hops).toHaveLength(12);
    expect((await lab.run(pair({ onTimeout: 'best-effort' }, { failureRate: 1 }))).outcome).toBe('partial');
  });

  it('works between and after its calls', async () => {
    const chain = pair({ workAfter: '50s' }, { workBefore: '1s' });
    const { hops } = await (await newLab()).run(chain, { budget: '4s' });
    expect(hops[1]).toMatchObject({ name: 'db', status: 'ok' });
    expect(hops[1].startMs).toBeGreaterThanOrEqual(1000);
    expect(hops[0].exitMs).toBeGreaterThanOrEqual(4000);
  });

  it('retries only what is listed, and can wait out a backoff', async () => {
    const failing = async (retry) =>
      (await newLab()).run([{ name: 'db', failureRate: 1, retry: { attempts: 3, ...retry } }], {
        budget: '3s',
      });
    expect(
      await Promise.all([failing({ on: ['timeout'] }), failing({ backoff: '5s', giveUpEarly: false })]),
    ).toMatchObject([
      { outcome: 'error', hops: [{}] },
      { outcome: 'deadline-exceeded', elapsedMs: 3000, hops: [{}] },
    ]);
  });

  it('ends although a call was given up before it could arrive', async () => {
    expect(
      (
        await (
          await newLab()
        ).run([{ name: 'a', work: '100ms', copies: 20 }], { budget: '1ms', parallel: true })
      ).outcome,
    ).toBe('deadline-exceeded');
  });

  it('refuses a chain that is too long or too wide, or that names an address', async () => {
    const lab = await newLab();
    expect(await lab.run([{ name: 'a', work: '11s' }])).toMatchObject({
      http: 400,
      message: expect.stringContaining('may last 10'),
    });
    expect(await lab.run([{ name: 'a', copies: 101 }])).toMatchObject({
      http: 400,
      message: expect.stringContaining('may make 100'),
    });
    expect(await lab.run([{ name: 'a', url: 'elsewhere' }])).toMatchObject({
      http: 400,
      message: expect.stringContaining('not a field'),
    });
  });

  it('is limited to three at once in a lab, and takes nothing from another lab', async () => {
    const [busy, other] = await Promise.all([newLab(), newLab()]);
    const slow = [{ name: 'a', work: '3s' }];
    const answers = await Promise.all([busy, busy, busy, busy, other].map((lab) => lab.run(slow)));
    expect(answers.pop().http).toBe(200);
    expect(answers.map(({ http }) => http).sort()).toEqual([200, 200, 200, 429]);
  });

  it('cuts off a hop that was called with no deadline and would work for an hour', async () => {
    const lab = await newLab();
    await lab.host([{ name: 'slow', work: '1h' }], { budget: '1s' });
    expect(await lab.call('slow')).toEqual({
      http: 504,
      message: 'The run was stopped: a real run may last 10 s.',
    });
    expect(await lab.call('slow', { 'grpc-timeout': '50m' })).toMatchObject({ reason: 'during-work' });
  });

  it('gives a caller the true answer to a header of its own', async () => {
    const lab = await newLab();
    expect(await lab.call('gateway', { 'grpc-timeout': '1M' })).toMatchObject({
      http: 200,
      status: 'ok',
      receivedMs: 60_000,
    });
    expect(await lab.call('gateway', { 'X-Client-Timeout-Ms': '50' })).toMatchObject({
      http: 504,
      reason: 'during-work',
    });
    expect(await lab.call('gateway', { 'X-Client-Timeout-Ms': '1500.0' })).toMatchObject({
      http: 200,
      receivedMs: null,
    });
    expect(await lab.call('db', { 'x-deadline-ms': '5' })).toMatchObject({
      http: 503,
      reason: 'expired-on-entry',
    });
    expect(await lab.call('nobody')).toMatchObject({
      http: 404,
      message: expect.stringContaining('service-a'),
    });

    await lab.host([{ name: 'my hop', minBudget: '1s', delta: '100ms' }]);
    expect(await lab.call('my hop', { 'grpc-timeout': '1S' })).toMatchObject({
      http: 503,
      reason: 'below-min-budget',
      receivedMs: 900,
    });
  });
});
