import { expect, it } from 'vitest';
import { parseScenario } from '../../core/budget/scenario';
import { simulate } from '../../core/budget/simulate';
import { verdictOf } from './agreement';

const calls = [{ name: 'db', network: '10ms', work: '100ms' }];
const request = simulate(parseScenario({ version: 1, kind: 'budget', budget: '1s', calls }).design, 1, 1);
const db = {
  key: request.attempts[1].key,
  name: 'db',
  startMs: 10,
  exitMs: 110,
  receivedMs: 990,
  status: 'ok',
};
const verdict = (run = {}, hop = {}) =>
  verdictOf(request, { outcome: 'ok', elapsedMs: 120, hops: [{ ...db, ...hop }], ...run });

it('agrees while every time is within 25 ms, early or late', () => {
  expect([135, 136, 85, 84].map((exitMs) => verdict({}, { exitMs }).agrees)).toEqual([
    true,
    false,
    true,
    false,
  ]);
  expect(verdict({ elapsedMs: 150 }).sentence).toMatch(/30\sms, in the client’s wait/);
});

it('differs on another outcome, another ending or other calls, whatever the times', () => {
  expect(verdict({ outcome: 'error' }).sentence).toContain('another outcome');
  expect(verdict({}, { status: 'error' }).sentence).toContain('db ends as ok');
  expect(verdict({ hops: [] }).sentence).toContain('0 calls');
});
