import type { ImportOptions } from '../options';

/** A date as it was written, and the midnight in UTC that each reading of it gives. NaN where there is none. */
export interface SpelledDate {
  /** With the day before the month, unless the spelling or the user says otherwise. */
  midnightMs: number;
  /** The day and month were both numbers before the year, so they may be the other way round. */
  eitherWay: boolean;
  monthFirstMs: number;
  /** All three were numbers of two digits at most, so the year may be the first. */
  isShort: boolean;
  /** What it is with the year first, if it can be that and the user has not said. */
  yearFirstMs: number;
}

export interface Clock {
  /** Since midnight. */
  ms: number;
  zone: string;
}

const WEEKDAY = String.raw`(?:\p{L}{2,10}\.?,? )?`;
const NAME = String.raw`(?<month>\p{L}{3,10})\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|\.)?`;
const YEAR = String.raw`(?<year>\d{4}|\d\d(?!:))`;
const REST = String.raw`(?:(?:T|[ ,:@_-]+(?:(?:at|um|à) )?)(?<rest>\d.*))?`;

const DATES = [
  String.raw`(?<year>\d{4})[-/.年] ?(?<month>\d\d?)[-/.月] ?(?<day>\d\d?)[.日]?${REST}`,
  String.raw`(?<year>(?:19|20)\d\d)(?<month>[01]\d)(?<day>[0-3]\d)(?:[T _-]?(?<rest>(?:\d\d:?\d\d:?\d\d|\d\d?:\d\d?:\d).*))?`,
  String.raw`${WEEKDAY}(?<day>\d\d?)[-/.] ?(?<other>\d\d?)[-/.] ?${YEAR}${REST}`,
  String.raw`${WEEKDAY}${DAY}[-/ ]?${NAME}[-/, ]*${YEAR}${REST}`,
  String.raw`${WEEKDAY}${NAME}[-/ ]${DAY}[-/, ]+${YEAR}${REST}`,
  String.raw`${WEEKDAY}${NAME} ${DAY} (?<rest>\d\d?:.*) (?<year>\d{4})`,
  String.raw`(?<year>\d{4})[-/ ]${NAME}[-/ ]${DAY}${REST}`,
].map((source) => new RegExp(`^${source}$`, 'iu'));

const CLOCK =
  /^(\d\d?)[:.-](\d\d|(?<=:)\d(?=:))(?:[:.-](\d\d|(?<=:)\d)([.,:]\d+)?)?(?: ?([ap])\.?m\b\.?| uhr)? ?([+−[a-z-].*)?$/i;
const COMPACT_CLOCK = /^(\d\d)(\d\d)(\d\d)([.,]?\d{3,9})?() ?([+a-z-].*)?$/i;

const UNTIDY = /[^ -~]| {2}|['[]/;
const WRAPPED = /^\[(.*)\]$|^'(.*?)'?$/;

let months: Map<string, number> | undefined;

function monthOf(name: string): number {
  if (/^\d/.test(name)) return +name;
  months ??= new Map(
    ['pt', 'nl', 'it', 'es', 'fr', 'de', 'en-GB', 'en'].flatMap((language) =>
      (['long', 'short'] as const).flatMap((month) => {
        const { format } = new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' });
        const nameOf = (index: number) => format(Date.UTC(2001, index)).toLowerCase().replace('.', '');
        return Array.from({ length: 12 }, (_, index) => [nameOf(index), index + 1] as const);
      }),
    ),
  );
  return months.get(name.toLowerCase()) ?? NaN;
}

/** The milliseconds in what follows the seconds. After a colon they are a count, so `:40` is 40. Finer digits are cut off. */
function thousandths(fraction = '') {
  const digits = fraction[0] >= '0' && fraction[0] <= '9' ? fraction : fraction.slice(1);
  return +(fraction[0] === ':' ? digits : digits.padEnd(3, '0')).slice(0, 3);
}

function clockOf(text: string): Clock | undefined {
  const parts = CLOCK.exec(text) ?? COMPACT_CLOCK.exec(text);
  if (!parts) return undefined;
  const { 1: hours, 2: minutes, 3: seconds = '0', 4: fraction, 5: half, 6: zone = '' } = parts;
  if (+hours > (half ? 12 : 23) || +minutes > 59 || +seconds > 60) return undefined;
  const hour = half ? (+hours % 12) + (half === 'p' || half === 'P' ? 12 : 0) : +hours;
  return { ms: ((hour * 60 + +minutes) * 60 + +seconds) * 1000 + thousandths(fraction), zone };
}

/** A time of day with no date. */
export const isClock = (text: string) => /^\d\d?:/.test(text) && clockOf(text) !== undefined;

const yearOf = (text: string) => (text.length > 2 ? +text : +text + (+text < 70 ? 2000 : 1900));

function dateOf({ year, month, other, day }: Record<string, string>, order: ImportOptions['dates']) {
  const [first, second] = [+day, monthOf(other ?? month)];
  if (!second) return undefined;
  const isShort = other !== undefined && year.length === 2;
  const yearFirstMs = isShort && day.length === 2 ? midnightOf(yearOf(day), second, +year) : NaN;
  if (isShort && order === 'year-first')
    return { midnightMs: yearFirstMs, monthFirstMs: NaN, eitherWay: false, isShort, yearFirstMs: NaN };
  const eitherWay = other !== undefined && first !== second;
  return {
    midnightMs: eitherWay && order === 'month-first' ? NaN : midnightOf(yearOf(year), second, first),
    monthFirstMs: eitherWay && order !== 'day-first' ? midnightOf(yearOf(year), first, second) : NaN,
    eitherWay,
    isShort,
    yearFirstMs: order ? NaN : yearFirstMs,
  };
}

/** Reads dates as ISO, databases, spreadsheets, logs and programming languages write them. */
export function spellingReader(order: ImportOptions['dates']) {
  // A row mostly has the date of the row before, and then only its clock needs reading.
  let last: { start: string; date: SpelledDate } | undefined;
  return (written: string): { date: SpelledDate; clock?: Clock } | undefined => {
    if (written.length > 100) return undefined;
    const text = UNTIDY.test(written) ? written.replace(/\s+/g, ' ').replace(WRAPPED, '$1$2') : written;
    if (last && text.slice(0, last.start.length) === last.start) {
      const clock = clockOf(text.slice(last.start.length));
      if (clock) return { date: last.date, clock };
    }
    for (const pattern of DATES) {
      const parts = pattern.exec(text)?.groups;
      const date = parts && dateOf(parts, order);
      if (!date) continue;
      if (!parts.rest) return { date };
      const clock = clockOf(parts.rest);
      if (!clock) continue;
      if (text.endsWith(parts.rest)) last = { start: text.slice(0, -parts.rest.length), date };
      return { date, clock };
    }
    return undefined;
  };
}

/** The start of a day in UTC, or NaN if the calendar has no such day. */
export function midnightOf(year: number, month: number, day: number): number {
  const ms = Date.UTC(year, month - 1, day);
  const exists = year >= 1000 && month >= 1 && month <= 12 && day >= 1;
  return exists && (day <= 28 || ms < Date.UTC(year, month, 1)) ? ms : NaN;
}
