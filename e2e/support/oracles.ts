// Checks of what the product says. They read its words and edits, and share none of its logic.
import { expect } from 'vitest';
import { edited } from '../../src/core/edit';
import { traceOf } from '../../src/core/kind';

const UNIT_MS = { ms: 1, s: 1000, min: 60_000, h: 3_600_000, d: 86_400_000 };

function numberIn(shown: string) {
  const text = shown.replace('−', '-').replace('∞', 'Infinity').replaceAll(',', '');
  if (/^\d{4}-\d\d-\d\d /.test(text)) return Date.parse(`${text.replace(' ', 'T')}Z`);
  const [amount, unit] = text.split(/\s/);
  const value = Number(amount) * (unit ? UNIT_MS[unit] : 1);
  if (Number.isNaN(value)) throw new Error(`"${shown}" is not a number that a reader could add.`);
  return value;
}

const same = (a: number, b: number) => a === b || Math.abs(a - b) < 1e-6;
const RELATIONS = {
  '=': same,
  '<': (a, b) => a < b && !same(a, b),
  '>': (a, b) => a > b && !same(a, b),
  '≤': (a, b) => a < b || same(a, b),
  '≥': (a, b) => a > b || same(a, b),
};

/** Does the sums of a why card as they are shown: `+` and `−`, between relations, in clauses joined by `and`. */
export function expectTrueEquation({ equation = [], sentence }) {
  const shown = `${equation.map((part) => part.value ?? part).join(' ')} (${sentence})`;
  let [sum, sign, left, relation] = [0, 1, 0, undefined];
  for (const part of [...equation, 'and']) {
    if (typeof part !== 'string') sum += sign * numberIn(part.value);
    else if (part === '+' || part === '−') sign = part === '+' ? 1 : -1;
    else {
      if (part !== 'and' && !RELATIONS[part]) throw new Error(`"${part}" is no operator in ${shown}`);
      if (relation) expect(relation(left, sum), shown).toBe(true);
      [left, sum, sign, relation] = [sum, 0, 1, RELATIONS[part]];
    }
  }
}

/** Applies each fix by itself: the engine must accept it, and that finding must go. Gives the faults that were tried. */
export function expectFixesToWork(kind, report, json): string[] {
  const findingsOf = (scenario) => report.review(traceOf(kind, scenario), scenario);
  return findingsOf(json).map(({ fault, path, edit }) => {
    expect(edit?.length, `${fault} has an edit`).toBeGreaterThan(0);
    const left = findingsOf(edited(json, edit)).filter(
      (other) => other.fault === fault && String(other.path) === String(path),
    );
    expect(left, `${fault} after ${JSON.stringify(edit)}`).toEqual([]);
    return fault;
  });
}
