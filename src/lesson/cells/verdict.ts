import { isObject, type Json } from '../../core/json';
import { functionName, type Call, type Cell, type CellTest, type Language } from './cell';
import type { Outcome, Returned } from './job';

/** Two right ways of adding fractions differ in the last digits. Epoch milliseconds one apart do not pass. */
const TOLERANCE = 1e-9;
const MOST_SHOWN = 240;

export function same(given: unknown, expected: unknown): boolean {
  if (typeof given === 'number' && typeof expected === 'number') {
    return Math.abs(given - expected) <= Math.max(TOLERANCE, Math.abs(expected) * 1e-14);
  }
  if (Array.isArray(given) && Array.isArray(expected)) {
    return given.length === expected.length && expected.every((item, index) => same(given[index], item));
  }
  if (isObject(given) && isObject(expected)) {
    const keys = Object.keys(expected);
    return (
      Object.keys(given).length === keys.length &&
      keys.every((key) => Object.hasOwn(given, key) && same(given[key], expected[key]))
    );
  }
  return given === expected;
}

const PYTHON_WORDS: Record<string, string> = { null: 'None', true: 'True', false: 'False' };
const NOT_FINITE = /^(-?Infinity|NaN)$/;

function literal(value: Json | undefined, language: Language): string {
  const inner = (item: Json | undefined) => literal(item, language);
  if (Array.isArray(value)) return `[${value.slice(0, MOST_SHOWN).map(inner).join(', ')}]`;
  if (isObject(value)) {
    const bare = language === 'python' ? /^-?\d+$/ : /^(-?\d+|[a-z]\w*)$/i;
    const key = (name: string) => (bare.test(name) ? name : JSON.stringify(name));
    const fields = Object.entries(value).map(([name, item]) => `${key(name)}: ${inner(item)}`);
    return `{${fields.join(', ')}}`;
  }
  if (typeof value === 'string') return NOT_FINITE.test(value) ? value : JSON.stringify(value);
  return (language === 'python' && PYTHON_WORDS[String(value)]) || String(value);
}

const cut = (text: string) => (text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text);

/** A value as the learner would write it. */
export const valueText = (value: Json, language: Language) => cut(literal(value, language));

export const callText = (cell: Cell, args: Call, language: Language) =>
  `${functionName(cell, language)}(${args.map((arg) => valueText(arg, language)).join(', ')})`;

export interface Verdict {
  test: CellTest;
  passed: boolean;
  /** Missing if the run stopped before this test. */
  returned?: Returned;
}

export const testJob = (cell: Cell, language: Language, code: string) => ({
  code,
  name: functionName(cell, language),
  calls: cell.tests.map(({ args }) => args),
});

export const judge = ({ tests }: Cell, outcome: Outcome): Verdict[] =>
  tests.map((test, index) => {
    const returned = outcome.returned.at(index);
    return { test, returned, passed: !!returned && !returned.failure && same(returned.value, test.expected) };
  });

/** Why a test did not pass, in one line. */
export function mismatch(cell: Cell, { test, returned }: Verdict, language: Language): string {
  const given = valueText(returned?.value ?? null, language);
  return `${callText(cell, test.args, language)} gives ${given}, not ${valueText(test.expected, language)}.`;
}
