import { describe, expect, it } from 'vitest';
import { differences } from './differences.js';

const lines = (...cases) => cases.map((recorded) => `${JSON.stringify(recorded)}\n`).join('');
const sales = (dropped, name = 'sales') => ({ name, scenario: { engine: 'flink' }, expect: { dropped } });

describe('comparing a new recording with the stored one', () => {
  it('finds nothing when only the order of the cases changed', () => {
    const [a, b] = [sales([], 'a'), sales(['eggs'], 'b')];
    expect(differences(lines(a, b), lines(b, a))).toEqual({ compared: 2, changes: [] });
  });

  it('names the case and the first field that differs', () => {
    expect(differences(lines(sales(['milk', 'eggs'])), lines(sales(['milk']))).changes).toEqual([
      'sales: expect.dropped[1] was "eggs", now nothing',
    ]);
  });

  it('reports cases that went missing and cases that are new', () => {
    expect(differences(lines(sales([], 'a')), lines(sales([], 'b'))).changes).toEqual([
      'a: no longer recorded',
      'b: new',
    ]);
  });
});
