import { expect, it } from 'vitest';
import { inTurn } from './turns';

it('keeps one person’s jobs in order, goes on after one fails, and holds up nobody else', async () => {
  const done = [];
  let fail;
  const slow = inTurn('ada', () => new Promise((_, reject) => (fail = reject)));
  const next = inTurn('ada', async () => done.push('ada'));
  await inTurn('bo', async () => done.push('bo'));
  expect(done).toEqual(['bo']);

  fail(new Error('too slow'));
  await expect(slow).rejects.toThrow('too slow');
  await next;
  expect(done).toEqual(['bo', 'ada']);
});
