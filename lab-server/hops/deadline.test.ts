import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { deadlineHeaders, fetchWithin, readDeadline, withDeadline } from './deadline';

const recorded = readFileSync('e2e/engines/recordings/grpc-timeouts.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

describe('reading a deadline at time 1000', () => {
  it.each([
    ['x-client-timeout-ms', '1500', 2500],
    ['x-deadline-ms', '400', 400],
    ['grpc-timeout', '2H', 7_201_000],
    ['grpc-timeout', '2M', 121_000],
    ['grpc-timeout', '2S', 3000],
    ['grpc-timeout', '2m', 1002],
    ['grpc-timeout', '2500u', 1002],
    ['grpc-timeout', '99999999n', 1099],
  ])('takes %s: %s', (name, value, atMs) => expect(readDeadline({ [name]: value }, 1000)).toBe(atMs));

  it.each(['', '-5', 'abc', '1500.0', '1500x', '1e3', '1, 2', '9'.repeat(30)])('ignores "%s"', (value) => {
    expect(readDeadline({ 'x-client-timeout-ms': value, 'x-deadline-ms': value }, 1000)).toBe(Infinity);
  });

  it.each(recorded)(
    'reads $name as grpc-go does, but ignores what that refuses',
    ({ header, expect: { status, leftMs } }) => {
      const expected = { OK: 1000 + leftMs, DeadlineExceeded: 1000, Internal: Infinity }[status];
      expect(readDeadline({ 'grpc-timeout': header }, 1000)).toBe(expected);
    },
  );

  it('takes the instant 0 as long past, and 0 ms of X-Client-Timeout-Ms as no limit', () => {
    expect(readDeadline({ 'x-deadline-ms': '0' }, 1000)).toBe(0);
    expect(readDeadline({ 'x-client-timeout-ms': '0' }, 1000)).toBe(Infinity);
  });

  it('makes any text a whole instant or no deadline', () => {
    const name = fc.constantFrom('x-client-timeout-ms', 'x-deadline-ms', 'grpc-timeout');
    const text = fc.string({ unit: fc.constantFrom(...'0199999HMSmun-+.e, ٣'), maxLength: 24, size: 'max' });
    const digits = fc.stringMatching(/^\d{1,20}[HMSmun]?$/);
    const property = fc.property(name, fc.oneof(text, digits), (header, value) => {
      const atMs = readDeadline({ [header]: value }, 1000);
      expect(atMs === Infinity || (Number.isSafeInteger(atMs) && atMs >= 0)).toBe(true);
    });
    fc.assert(property, { numRuns: 2000 });
  });

  it('takes the delta off a relative header only, and keeps the earliest', () => {
    expect(readDeadline({ 'grpc-timeout': '1S', 'x-deadline-ms': '1950' }, 1000, 100)).toBe(1900);
    expect(readDeadline({ 'grpc-timeout': '2S', 'x-deadline-ms': '1950' }, 1000, 100)).toBe(1950);
  });
});

it('writes grpc-timeout in at most eight digits', () => {
  expect(deadlineHeaders('grpc-timeout', 99_999_999, 0)).toEqual({ 'grpc-timeout': '99999999m' });
  expect(deadlineHeaders('grpc-timeout', 100_000_000, 0)).toEqual({ 'grpc-timeout': '100000S' });
});

it.each(['grpc-timeout', 'X-Client-Timeout-Ms'])(
  'writes no %s that lifts a deadline which has passed',
  (name) => {
    for (const atMs of [1000, 400]) {
      expect(readDeadline({ [name.toLowerCase()]: deadlineHeaders(name, atMs, 1000)[name] }, 1000)).toBe(
        1001,
      );
    }
  },
);

describe('over HTTP', () => {
  const now = () => 1000;
  const never = new AbortController().signal;
  const tell = (_, response, { atMs, signal }) =>
    response.end(JSON.stringify({ atMs, aborted: signal.aborted }));

  async function serve(options, handler = tell) {
    const server = createServer(withDeadline({ now, ...options }, handler));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}`;
  }
  const ask = (url, leftMs) => fetch(url, { headers: { 'X-Client-Timeout-Ms': leftMs } });

  it('lets the earlier of the header and the default timeout win', async () => {
    const url = await serve({ defaultTimeoutMs: 60_000 });
    expect(await (await ask(url, '50000')).json()).toEqual({ atMs: 51_000, aborted: false });
    expect((await (await ask(url, '70000')).json()).atMs).toBe(61_000);
  });

  it('runs the handler with an aborted signal when the delta uses up the budget, unless it sheds', async () => {
    expect(await (await ask(await serve({ deltaMs: 50 }), '50')).json()).toEqual({
      atMs: 1000,
      aborted: true,
    });
    expect((await ask(await serve({ deltaMs: 50, minBudgetMs: 1 }), '50')).status).toBe(503);
  });

  it('hands on the lesser of what is left after the margin and the max timeout', async () => {
    const url = await serve({});
    const sent = async (options) =>
      (await (await fetchWithin({ atMs: 61_000, signal: never }, url, { now, ...options })).json()).atMs;
    expect(await sent({ marginMs: 1000 })).toBe(60_000);
    expect(await sent({ header: 'grpc-timeout', maxTimeoutMs: 30_000 })).toBe(31_000);
    await expect(sent({ marginMs: 60_000 })).rejects.toMatchObject({ name: 'TimeoutError' });
  });

  it('aborts a handler at its deadline, and a call at its own', async () => {
    const url = await serve({}, (_, response, { signal }) =>
      signal.addEventListener('abort', () => response.end(signal.reason.name)),
    );
    expect(await (await ask(url, '20')).text()).toBe('TimeoutError');
    await expect(
      fetchWithin({ atMs: 1020, signal: never }, url, { now, header: null }),
    ).rejects.toMatchObject({ name: 'TimeoutError' });
  });

  it('aborts a handler whose caller hangs up', async () => {
    const caller = new AbortController();
    let noticed;
    const url = await serve({}, (_, __, { signal }) => {
      noticed = once(signal, 'abort').then(() => signal.reason.name);
      caller.abort();
    });
    await expect(fetchWithin({ atMs: Infinity, signal: caller.signal }, url)).rejects.toThrow();
    expect(await noticed).toBe('AbortError');
  });
});
