import { expect, it } from 'vitest';
import { Company } from './company';

it('has company for a second after another lab used the log, and never its own', () => {
  const company = new Company();
  expect([company.join('ada', 0), company.join('ada', 10)]).toEqual([false, false]);
  expect(company.join('bo', 20)).toBe(true);
  expect([company.join('ada', 30), company.join('ada', 1019)]).toEqual([true, true]);
  expect(company.join('ada', 1020)).toBe(false);
});
