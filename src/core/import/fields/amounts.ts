import type { ImportOptions } from '../options';

type Mark = NonNullable<ImportOptions['decimal']>;

const PLAIN = { point: /^-?\d+(\.\d+)?$/, comma: /^-?\d+(,\d+)?$/ };
/** A number with a currency sign before it, or a unit after. */
const DRESSED =
  /^([+−(-]?)(?:\p{Sc}|[A-Z]{3})? ?(-?)([\d.,][\d.,' ]*?)(e[+-]?\d+)? ?(?:[\p{Sc}%]|\p{L}{1,4})?\)?$/iu;

const partsOf = (text: string) => (text.length > 60 ? null : DRESSED.exec(text.normalize('NFKC').trim()));

function markShownBy(digits: string): Mark | 'either' | undefined {
  const marks = digits.match(/[.,]/g);
  if (!marks) return undefined;
  const [last, other] = marks.at(-1) === ',' ? (['comma', 'point'] as const) : (['point', 'comma'] as const);
  if (marks.length > 1) return marks[0] === marks.at(-1) ? other : last;
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits) ? 'either' : last;
}

/** The decimal mark of a field's values. Undefined if they are all like 1,234, which is two numbers. */
export function decimalMarkOf(values: readonly unknown[], commaIsUsual: boolean): Mark | undefined {
  const digits = values.map((value) => (typeof value === 'string' && partsOf(value)?.[3]) || '');
  const shown = digits.map(markShownBy);
  const count = (mark: Mark) => shown.filter((one) => one === mark).length;
  if (count('comma') || count('point')) return count('comma') > count('point') ? 'comma' : 'point';
  const open = digits.filter((_, index) => shown[index]);
  return open.some((text) => commaIsUsual || text.includes(',')) ? undefined : 'point';
}

/** NaN if the value is no number, or is written with the other decimal mark. */
export function amountOf(value: unknown, mark: Mark): number {
  if (typeof value !== 'string') return Number.isFinite(value) ? (value as number) : NaN;
  if (PLAIN[mark].test(value)) return mark === 'point' ? +value : +value.replace(',', '.');
  const [, sign, innerSign, digits, exponent = ''] = partsOf(value) ?? [];
  if (!digits || ![mark, 'either', undefined].includes(markShownBy(digits))) return NaN;
  const plain = digits.replace(mark === 'point' ? /[,' ]/g : /[.' ]/g, '').replace(',', '.');
  const amount = (innerSign || (sign && sign !== '+') ? -1 : 1) * Number(plain + exponent);
  return Number.isFinite(amount) ? amount : NaN;
}
