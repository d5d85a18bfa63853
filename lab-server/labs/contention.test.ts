import { expect, it } from 'vitest';
import { Contention } from './contention';

it('is contended for a second after another lab used the log, but never by its own use', () => {
  const contention = new Contention();
  expect([contention.recordUse('ada', 0), contention.recordUse('ada', 10)]).toEqual([false, false]);
  expect(contention.recordUse('bo', 20)).toBe(true);
  expect([contention.recordUse('ada', 30), contention.recordUse('ada', 1019)]).toEqual([true, true]);
  expect(contention.recordUse('ada', 1020)).toBe(false);
});
