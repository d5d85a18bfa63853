import { expect, it } from 'vitest';
import { keyedMutex } from './keyed-mutex';

it('keeps one person’s jobs in order, goes on after one fails, and holds up nobody else', async () => {
  const exclusively = keyedMutex();
  const done = [];
  let fail;
  const slow = exclusively('ada', () => new Promise((_, reject) => (fail = reject)));
  const next = exclusively('ada', async () => done.push('ada'));
  await exclusively('bo', async () => done.push('bo'));
  expect(done).toEqual(['bo']);

  fail(new Error('too slow'));
  await expect(slow).rejects.toThrow('too slow');
  await next;
  expect(done).toEqual(['bo', 'ada']);
});
