/** A date and time as it was written. */
export interface Spelled {
  year: number;
  month: number;
  day: number;
  /** The day and month were both numbers before the year, so they may be the other way round. */
  eitherWay: boolean;
  /** Since midnight. Undefined for a bare date. */
  clockMs: number | undefined;
  zone: string;
}

const WEEKDAY = String.raw`(?:\p{L}{2,10}\.?,? )?`;
const NAME = String.raw`(?<month>\p{L}{3,10})\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|\.)?`;
const YEAR = String.raw`(?<year>\d{4}|\d\d(?!:))`;
const REST = String.raw`(?:(?:T|[ ,:@_-]+(?:(?:at|um|à) )?)(?<rest>\d.*))?`;

const DATES = [
  String.raw`(?<year>\d{4})[-/.年] ?(?<month>\d\d?)[-/.月] ?(?<day>\d\d?)[.日]?${REST}`,
  String.raw`(?<year>(?:19|20)\d\d)(?<month>[01]\d)(?<day>[0-3]\d)(?:[T _-]?(?<rest>\d\d:?\d\d:?\d\d.*))?`,
  String.raw`${WEEKDAY}(?<day>\d\d?)[-/.] ?(?<other>\d\d?)[-/.] ?${YEAR}${REST}`,
  String.raw`${WEEKDAY}${DAY}[-/ ]?${NAME}[-/, ]*${YEAR}${REST}`,
  String.raw`${WEEKDAY}${NAME}[-/ ]${DAY}[-/, ]+${YEAR}${REST}`,
  String.raw`${WEEKDAY}${NAME} ${DAY} (?<rest>\d\d?:.*) (?<year>\d{4})`,
  String.raw`(?<year>\d{4})[-/ ]${NAME}[-/ ]${DAY}${REST}`,
].map((source) => new RegExp(`^${source}$`, 'iu'));

const CLOCK =
  /^(\d\d?)[:.-](\d\d)(?:[:.-](\d\d)(?:[.,:](\d+))?)?(?: ?([ap])\.?m\b\.?| uhr)? ?([+−[a-z-].*)?$/i;
const COMPACT_CLOCK = /^(\d\d)(\d\d)(\d\d)(?:[.,]?(\d{3,9}))?() ?([+a-z-].*)?$/i;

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

/** The milliseconds in the digits after a decimal mark. Finer ones are cut off. */
const thousandths = (digits = '') => +digits.slice(0, 3).padEnd(3, '0');

function clockOf(text: string) {
  const [, hours, minutes, seconds = 0, fraction, half, zone = ''] =
    CLOCK.exec(text) ?? COMPACT_CLOCK.exec(text) ?? [];
  if (!(+hours <= (half ? 12 : 23) && +minutes < 60 && +seconds <= 60)) return undefined;
  const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
  return { clockMs: ((hour * 60 + +minutes) * 60 + +seconds) * 1000 + thousandths(fraction), zone };
}

/** A time of day with no date. */
export const isClock = (text: string) => /^\d\d?:/.test(text) && clockOf(text) !== undefined;

/** Reads a date as ISO, databases, spreadsheets, logs and programming languages write it. */
export function spelledOf(written: string): Spelled | undefined {
  if (written.length > 100) return undefined;
  const text = written.replace(/\s+/g, ' ').replace(/^\[(.*)\]$|^'(.*?)'?$/, '$1$2');
  for (const pattern of DATES) {
    const parts = pattern.exec(text)?.groups;
    if (!parts) continue;
    const { year, month, other, day, rest } = parts;
    const clock = rest ? clockOf(rest) : { clockMs: undefined, zone: '' };
    const monthNumber = monthOf(other ?? month);
    if (!clock || !monthNumber) continue;
    return {
      year: year.length > 2 ? +year : +year + (+year < 70 ? 2000 : 1900),
      month: monthNumber,
      day: +day,
      eitherWay: other !== undefined,
      clockMs: clock.clockMs,
      zone: clock.zone,
    };
  }
  return undefined;
}

/** The start of a day in UTC, or NaN if the calendar has no such day. */
export function midnightOf(year: number, month: number, day: number): number {
  const ms = Date.UTC(year, month - 1, day);
  const exists = year >= 1000 && month >= 1 && month <= 12 && day >= 1;
  return exists && (day <= 28 || ms < Date.UTC(year, month, 1)) ? ms : NaN;
}
