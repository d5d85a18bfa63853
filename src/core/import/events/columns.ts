import { InputError } from '../../problem';
import { quoted } from '../../schema';
import { instant, isCalendarTime } from '../../time';
import { resized } from '../../columns';
import { counted, listed } from '../../words';
import { isBlank, type Field } from '../fields/fields';
import { DATE_ORDERS, Question, UNITS, type Unit } from '../options';
import { TimeReader, type TimeSettings } from '../times/times';

const MOST_SPELLINGS = 100_000;

/** A growable array with a number for each row. */
export class Column<Numbers extends Float64Array | Int32Array> {
  length = 0;

  constructor(private room: Numbers) {}

  push(value: number) {
    if (this.length === this.room.length) this.room = resized(this.room, 2 * this.length + 1024);
    this.room[this.length++] = value;
  }

  get values() {
    return this.room.subarray(0, this.length) as Numbers;
  }
}

/** A dictionary-encoded column: each name is held once, and each row holds its number. */
export class NameColumn extends Column<Int32Array> {
  /** By name, and by each other value that was found to have that name. */
  readonly #numbers = new Map<unknown, number>();
  readonly names: string[] = [];

  constructor(readonly field: Field) {
    super(new Int32Array());
  }

  add(record: unknown) {
    const value = this.field.get(record);
    this.push(this.#numbers.get(value) ?? this.#number(value));
  }

  #number(value: unknown): number {
    const name = textOf(value);
    let number = name === value ? undefined : this.#numbers.get(name);
    if (number === undefined) {
      // A substring keeps its whole parent string in memory. Joining makes a copy.
      const copy = ` ${name}`.slice(1);
      this.#numbers.set(copy, (number = this.names.push(copy) - 1));
    }
    if (name !== value && typeof value !== 'object' && this.#numbers.size < MOST_SPELLINGS)
      this.#numbers.set(value, number);
    return number;
  }
}

export const textOf = (value: unknown) =>
  isBlank(value)
    ? ''
    : (typeof value === 'object' ? JSON.stringify(value) : String(value)).trim().slice(0, 200).normalize();

/** Times. Whether the day or the month comes first may only show in the last row, so both readings are kept. */
export class TimeColumn extends Column<Float64Array> {
  readonly reader: TimeReader;
  readonly #rows = new Column(new Int32Array());
  readonly #monthFirstMs = new Column(new Float64Array());

  constructor(
    readonly field: Field,
    private readonly settings: TimeSettings,
  ) {
    super(new Float64Array());
    this.reader = new TimeReader(settings);
  }

  /** Adds the time that the reader has just read. */
  add(ms: number) {
    if (!Number.isNaN(this.reader.otherMs)) {
      this.#rows.push(this.length);
      this.#monthFirstMs.push(this.reader.otherMs);
    }
    this.push(ms);
  }

  /** The times, once the dates' order is known from this field or from its `sibling`. */
  settled(sibling?: TimeColumn): Float64Array {
    const { values, reader, field } = this;
    const { either, short } = reader.seen;
    const { dayFirst, monthFirst } = { ...sibling?.reader.seen, ...reader.seen };
    const orders = Object.entries(DATE_ORDERS).filter(([order]) => short || order !== 'year-first');
    const ask = (text: string) =>
      new Question(
        `In ${quoted(field.name)}, ${text} Which comes first?`,
        'dates',
        Object.fromEntries(orders),
      );
    if (dayFirst && monthFirst)
      throw ask(`${quoted(dayFirst)} has the day first but ${quoted(monthFirst)} the month.`);
    if (short && reader.yearLast <= 0) throw ask(`${quoted(short)} may have the year first or last.`);
    const others = this.#monthFirstMs.values;
    if (either && !dayFirst && !monthFirst) {
      const [byDay, byMonth] = [values[this.#rows.values[0]], others[0]].map((ms) =>
        instant(ms).slice(0, 10),
      );
      throw ask(`${quoted(either)} is ${byDay} with the day first and ${byMonth} with the month first.`);
    }
    if (monthFirst) this.#rows.values.forEach((row, index) => (values[row] = others[index]));
    return values;
  }

  get units() {
    return Object.entries(this.reader.units).filter(([, count]) => count) as [Unit, number][];
  }

  /** What was assumed, for the user to check. */
  notes(): string[] {
    const { zone, dates, smallUnit } = this.settings;
    const { short } = this.reader.seen;
    const name = quoted(this.field.name);
    const units = listed(this.units.map(([unit]) => UNITS[unit]));
    return [
      this.reader.zoneless ? `Times in ${name} that name no zone are read as ${zone ?? 'UTC'}.` : '',
      short && !dates ? `The year in ${quoted(short)} is read as coming last.` : '',
      units &&
        `Numbers in ${name} are read as ${units}${smallUnit !== 'days' && this.values.some(isCalendarTime) ? ' since 1970' : ''}.`,
    ].filter(Boolean);
  }

  /** Evidence of producers that disagree on the unit. */
  mixedUnits(): string | undefined {
    const counts = this.units.map(([unit, count]) => `${counted(count, 'time')} in ${UNITS[unit]}`);
    return counts.length > 1 ? `${quoted(this.field.name)} holds ${listed(counts)}.` : undefined;
  }
}

export function refuseBeyond(count: number, limit: number, noun: string, fix: string) {
  if (count > limit)
    throw new InputError(`There are more than ${counted(limit, noun)}, which is the limit. ${fix}`);
}
