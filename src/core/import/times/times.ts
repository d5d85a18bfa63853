import { MAX_TIME_MS, readDuration } from '../../time';
import type { ImportOptions, Unit } from '../options';
import { isClock, midnightOf, spellingReader, type SpelledDate } from './spellings';
import { chosenZone, zoneOf, type Zone } from './zones';

/** Why a value is no time. Each continues a sentence that starts with the value. */
export const WHY = {
  unknown: 'is not a time',
  bareDate: 'is a date with no time of day',
  bareClock: 'is a time of day with no date',
  noSuchDay: 'is not a day of the calendar',
  small: 'is too small to be a time since 1970',
  large: 'is too large to be a time',
  rounded: 'has lost its last digits, as when a spreadsheet rounds a long number',
  zone: 'has a zone whose name is unknown or has several meanings, and no time zone was given',
};

/** As seconds this is in 1973. Smaller numbers count from some other start, and their size tells no unit. */
const LEAST_EPOCH = 1e8;
const SPREADSHEET_DAYS_TO_1970 = 25_569;
const SHIFTS = { s: 3, ms: 0, us: -3, ns: -6 };
const NUMBER = /^(-?)(\d+)(?:[.,](\d+))?(?:e\+?(\d\d?))?$/i;
const EPOCH = /^[1-9]\d{8,18}(\.\d+)?$/;
const POWERS_OF_TEN = Array.from({ length: 19 }, (_, power) => +`1e${power}`);
const GROUPED = /^\d{1,3}([, .'\u00a0\u202f])\d{3}(\1\d{3}){2,}([.,]\d+)?$/;
const COMPACT_DATE = /^20\d\d(0[1-9]|1[0-2])[0-3]\d([0-2]\d[0-5]\d[0-5]\d(\d{3})?)?$/;
const ISO = /^\d{4}-\d\d-\d\d[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,9})?(?:Z|[+-]\d\d(?::?\d\d)?)?$/;

const unitOf = (size: number) => (size < 1e11 ? 's' : size < 1e14 ? 'ms' : size < 1e17 ? 'us' : 'ns');
const digit = (text: string, at: number) => text.charCodeAt(at) - 48;
const pair = (text: string, at: number) => digit(text, at) * 10 + digit(text, at + 1);

export interface TimeSettings extends Pick<ImportOptions, 'zone' | 'dates' | 'unit'> {
  /** The unit of numbers too small to be epochs. Without one they are unreadable. */
  smallUnit?: Unit;
}

/** Reads one field's times as whole milliseconds, and remembers what it had to assume. */
export class TimeReader {
  /** Why the last value gave NaN. */
  why = WHY.unknown;
  /** The last value with the month first, if it could be read both ways; `read` gave it with the day first. */
  otherMs = NaN;
  zoneless = 0;
  readonly units = { s: 0, ms: 0, us: 0, ns: 0, days: 0 };
  /** The first date of each sort: that can only have the day first, or the month, or either; and with a short year. */
  readonly seen: { dayFirst?: string; monthFirst?: string; either?: string; short?: string } = {};
  /** Above 0, the dates with a short year have shown that it comes last. */
  yearLast = 0;
  #lastShort: SpelledDate | undefined;
  readonly #settings: TimeSettings;
  readonly #zone: Zone | undefined;
  readonly #zones = new Map<string, Zone | undefined>();
  readonly #spelling;
  #date = 0;
  #midnightMs = NaN;

  constructor(settings: TimeSettings = {}) {
    this.#settings = settings;
    this.#spelling = spellingReader(settings.dates);
    this.#zone = settings.zone ? chosenZone(settings.zone) : undefined;
  }

  read(value: unknown): number {
    this.otherMs = NaN;
    if (typeof value === 'number') return this.#number(value);
    if (typeof value !== 'string') return this.#fail(WHY.unknown);
    if (ISO.test(value)) return this.#iso(value);
    return this.#text(value.trim());
  }

  #fail(why: string) {
    this.why = why;
    return NaN;
  }

  #unitFor(size: number) {
    const { unit, smallUnit } = this.#settings;
    return unit ?? (size >= LEAST_EPOCH ? unitOf(size) : smallUnit);
  }

  #number(value: number): number {
    const unit = this.#unitFor(value);
    const isPlain = value >= LEAST_EPOCH && (value < 1e13 || (value >= 1e14 && Number.isSafeInteger(value)));
    if (isPlain && unit === 'ms') return this.#counted(unit, Math.floor(value));
    if (isPlain && unit === 'us') return this.#counted(unit, (value - (value % 1000)) / 1000);
    if (isPlain && unit === 's') {
      // The product may fall just short of the millisecond that was written.
      const nearestMs = Math.round(value * 1000);
      return this.#counted(unit, nearestMs / 1000 > value ? nearestMs - 1 : nearestMs);
    }
    return this.#text(String(value));
  }

  #text(text: string): number {
    if (COMPACT_DATE.test(text) && !this.#settings.unit) return this.#spelled(text);
    return (EPOCH.test(text) ? this.#epoch(text) : this.#digits(text)) ?? this.#spelled(text);
  }

  /** What `#digits` gives for the usual epoch, without the cost of taking it apart by pattern. */
  #epoch(text: string): number | undefined {
    const point = text.indexOf('.');
    const length = point < 0 ? text.length : point;
    const unit = this.#unitFor(POWERS_OF_TEN[length - 1])!;
    if (unit === 'days') return this.#digits(text);
    let ms = 0;
    for (let at = 0, left = length + SHIFTS[unit]; left > 0; at++) {
      if (at === point) continue;
      ms = 10 * ms + (at < text.length ? digit(text, at) : 0);
      left--;
    }
    return this.#counted(unit, ms);
  }

  #counted(unit: Unit, ms: number) {
    if (Math.abs(ms) > MAX_TIME_MS) return this.#fail(WHY.large);
    this.units[unit]++;
    return ms;
  }

  /** Moves the decimal point in the text: floating point would lose the millisecond of a long number. */
  #digits(text: string): number | undefined {
    const [, sign, whole, fraction = '', exponent = 0] = NUMBER.exec(text) ?? [];
    if (!whole) return undefined;
    const size = +`${sign}${whole}.${fraction}e${exponent}`;
    const unit = this.#unitFor(size);
    if (!unit) return this.#fail(WHY.small);
    if (exponent && size >= LEAST_EPOCH && fraction.length < 6) return this.#fail(WHY.rounded);
    if (unit === 'days') {
      const grainMs = fraction.length > 8 ? 1 : 1000;
      const wallMs = Math.round(((size - SPREADSHEET_DAYS_TO_1970) * 86_400_000) / grainMs) * grainMs;
      return Number.isNaN(this.#counted(unit, wallMs)) ? NaN : this.#placed(wallMs, '');
    }
    const kept = Math.max(0, whole.length + +exponent + SHIFTS[unit]);
    return this.#counted(unit, +`${sign}0${(whole + fraction).padEnd(kept, '0').slice(0, kept)}` + 0);
  }

  /** The usual spelling, without the cost of taking it apart by pattern. */
  #iso(text: string): number {
    const year = pair(text, 0) * 100 + pair(text, 2);
    const date = year * 10_000 + pair(text, 5) * 100 + pair(text, 8);
    if (date !== this.#date) this.#midnightMs = midnightOf(year, pair(text, 5), pair(text, 8));
    this.#date = date;
    if (Number.isNaN(this.#midnightMs)) return this.#fail(WHY.noSuchDay);
    let wallMs = this.#midnightMs + ((pair(text, 11) * 60 + pair(text, 14)) * 60 + pair(text, 17)) * 1000;
    let at = 19;
    if (text[at] === '.') {
      for (at++; at < text.length && digit(text, at) >= 0 && digit(text, at) <= 9; at++)
        if (at < 23) wallMs += digit(text, at) * (at === 20 ? 100 : at === 21 ? 10 : 1);
    }
    return text[at] === 'Z' ? wallMs : this.#placed(wallMs, text.slice(at));
  }

  #placed(wallMs: number, zoneText: string): number {
    if (!zoneText) {
      this.zoneless++;
      return this.#zone ? this.#zone(wallMs) : wallMs;
    }
    let zone = this.#zones.get(zoneText);
    if (!zone && !this.#zones.has(zoneText) && this.#zones.size < 1000) {
      zone = zoneOf(zoneText) ?? (/^[a-z]{2,4}t$/i.test(zoneText) ? this.#zone : undefined);
      this.#zones.set(zoneText, zone);
    }
    return zone ? zone(wallMs) : this.#fail(WHY.zone);
  }

  #spelled(text: string): number {
    const spelled = this.#spelling(text);
    if (!spelled) return this.#unusual(text);
    const { date, clock } = spelled;
    const byDay = !Number.isNaN(date.midnightMs);
    const byMonth = !Number.isNaN(date.monthFirstMs);
    if (!byDay && !byMonth) return this.#fail(WHY.noSuchDay);
    if (!clock) return this.#fail(WHY.bareDate);
    if (date.isShort) this.#weighShort(date, text);
    if (date.eitherWay) this.seen[byDay && byMonth ? 'either' : byDay ? 'dayFirst' : 'monthFirst'] ??= text;
    if (byDay && byMonth) this.otherMs = this.#placed(date.monthFirstMs + clock.ms, clock.zone);
    return this.#placed((byDay ? date.midnightMs : date.monthFirstMs) + clock.ms, clock.zone);
  }

  /** Neighbouring rows are days apart, not years. Dates with dots put the year last, unless they show otherwise. */
  #weighShort(date: SpelledDate, text: string) {
    const last = this.#lastShort;
    this.#lastShort = date;
    this.seen.short ??= text;
    if (Number.isNaN(date.yearFirstMs)) this.yearLast = Infinity;
    else if (!last) this.yearLast += +/^\d\d\./.test(text);
    else if (date.yearFirstMs !== last.yearFirstMs) {
      const gapMs = (reading: 'yearFirstMs' | 'midnightMs' | 'monthFirstMs') =>
        Math.abs(date[reading] - last[reading]) || Infinity;
      this.yearLast += Math.sign(gapMs('yearFirstMs') - Math.min(gapMs('midnightMs'), gapMs('monthFirstMs')));
    }
  }

  #unusual(text: string): number {
    const [, dotNet] = /^\/Date\((\d{1,14})([+-]\d{4})?\)\/$/.exec(text) ?? [];
    if (dotNet) return +dotNet;
    const [, mark] = GROUPED.exec(text) ?? [];
    if (mark) return this.#digits(text.replaceAll(mark, '')) ?? this.#fail(WHY.unknown);
    const lessonMs = this.#settings.smallUnit && readDuration(text);
    return lessonMs ?? this.#fail(isClock(text) ? WHY.bareClock : WHY.unknown);
  }
}

export const isTime = (value: unknown) => !Number.isNaN(new TimeReader({ zone: 'UTC' }).read(value));

export function isBareDate(value: unknown) {
  const reader = new TimeReader();
  return Number.isNaN(reader.read(value)) && reader.why === WHY.bareDate;
}
