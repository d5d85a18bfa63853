import { quoted } from '../../schema';
import { isCalendarTime } from '../../time';
import { counted } from '../../words';
import { amountOf, decimalMarkOf } from '../fields/amounts';
import { arrivalOrderOf } from './arrival-order';
import type { Reading } from './collector';
import { Column, NameColumn, refuseBeyond, textOf, TimeColumn } from './columns';
import { isBlank } from '../fields/fields';
import { LIMITS } from '../limits';
import { unitNamedBy } from '../fields/names';
import { ROLES, type ImportOptions, type Role } from '../options';
import type { Roles } from '../fields/roles';
import { smallUnitOf } from '../fields/time-field';

const PREVIEW_ROWS = 5;

/** Takes each role's field out of each record, into a column. */
export class ColumnWriter {
  readonly #time: TimeColumn;
  readonly #arrival: TimeColumn | undefined;
  readonly #partition: NameColumn | undefined;
  #key: NameColumn | undefined;
  readonly #offset = new Column(new Float64Array());
  readonly #value = new Column(new Float64Array());
  readonly #lines = new Column(new Int32Array());
  readonly #labels: (string | undefined)[] = [];
  readonly #preview: Reading['preview'] = [];
  readonly #notes: string[] = [];
  readonly #mark: ImportOptions['decimal'];

  constructor(
    readonly roles: Roles,
    private readonly options: ImportOptions,
    commaIsUsual: boolean,
  ) {
    const { time, arrival, key, partition, value } = roles;
    const { zone, dates, unit, decimal } = options;
    const smallUnit = smallUnitOf(time, options);
    this.#time = new TimeColumn(time, { zone, dates, unit, smallUnit });
    this.#arrival =
      arrival &&
      new TimeColumn(arrival, {
        zone,
        dates,
        smallUnit: smallUnit && (unitNamedBy(arrival.words) ?? smallUnit),
      });
    this.#key = key && new NameColumn(key);
    this.#partition = partition && new NameColumn(partition);
    this.#mark = value && (decimal ?? decimalMarkOf(value.values, commaIsUsual));
    if (value && !this.#mark)
      this.#notes.push(
        `${quoted(value.name)} is not added up: its mark may be for decimals or for thousands. Choose the decimal mark (--decimal).`,
      );
  }

  get count() {
    return this.#lines.length;
  }

  /** Says why, if the record is no event. */
  add(record: unknown, line: number): string | undefined {
    const { time, offset, value, label } = this.roles;
    const whyNone = time.whyNone?.(record);
    if (whyNone) return whyNone;
    const written = time.get(record);
    const timeMs = this.#time.reader.read(written);
    if (Number.isNaN(timeMs))
      return isBlank(written)
        ? `${quoted(time.name)} is missing or empty`
        : `${quoted(written)} ${this.#time.reader.why}`;
    this.#time.add(timeMs);
    this.#lines.push(line);
    this.#arrival?.add(this.#arrival.reader.read(this.#arrival.field.get(record)));
    this.#partition?.add(record);
    this.#key?.add(record);
    if (offset) this.#offset.push(amountOf(offset.get(record), 'point'));
    if (this.#mark) this.#value.push(amountOf(value!.get(record), this.#mark));
    if (label && this.count <= LIMITS.labEvents) this.#labels.push(textOf(label.get(record)) || undefined);
    if (this.count <= PREVIEW_ROWS) {
      const cells = (Object.keys(ROLES) as Role[]).map((role) => [
        role,
        textOf(this.roles[role]?.get(record)),
      ]);
      this.#preview.push({ line, timeMs, cells: Object.fromEntries(cells) });
    }
    if (this.count % 1024 === 1) this.#checkLimits();
    return undefined;
  }

  #checkLimits() {
    refuseBeyond(this.count, LIMITS.events, 'event', 'Use a shorter sample.');
    refuseBeyond(
      this.#partition?.names.length ?? 0,
      LIMITS.partitions,
      'partition',
      'Choose another partition field, or none.',
    );
    if (!this.#key || this.#key.names.length <= LIMITS.keys) return;
    this.#notes.push(
      `${quoted(this.#key.field.name)} has over ${counted(LIMITS.keys, 'value')}, so nothing is measured by key.`,
    );
    this.#key = this.roles.key = undefined;
  }

  /** The partitions, numbered in the order of their names. */
  #partitions() {
    const found = this.#partition?.names ?? ['0'];
    const partitions = found.toSorted((a, b) => +a - +b || (a < b ? -1 : 1));
    const numbers = found.map((name) => partitions.indexOf(name));
    return { partitions, partition: this.#partition?.values.map((number) => numbers[number]) };
  }

  #gapsIn(values: Float64Array | undefined, role: Role, outcome: string): string[] {
    const gaps = values?.reduce((count, value) => count + +Number.isNaN(value), 0);
    if (!gaps) return [];
    const line = this.#lines.values[values!.findIndex(Number.isNaN)];
    return [
      `${quoted(this.roles[role]!.name)} is empty or unreadable in ${counted(gaps, 'event')}, first at line ${line}. ${outcome}`,
    ];
  }

  finish() {
    this.#checkLimits();
    const [time, arrival] = [this.#time, this.#arrival];
    const [timeMs, stampedMs] = [time.settled(arrival), arrival?.settled(time)];
    const { partitions, partition } = this.#partitions();
    const offset = this.roles.offset && this.#offset.values;
    const value = this.#mark && this.#value.values;
    const key = this.#key?.values ?? new Int32Array(this.count);
    const keys = this.#key?.names ?? [''];
    const { rows, arrivalMs, order, basis } = arrivalOrderOf({
      timeMs,
      key,
      keys: keys.length,
      partition,
      partitions: partitions.length,
      arrivalMs: stampedMs,
      offset,
    });
    const ordered = <Numbers extends Float64Array | Int32Array>(values: Numbers) =>
      rows ? (values.map((_, step) => values[rows[step]]) as Numbers) : values;
    const labels = this.#labels;
    // Arrivals on another clock than the events' still give their order, but nothing else.
    const isComparable = arrivalMs && timeMs.some(isCalendarTime) === arrivalMs.some(isCalendarTime);
    return {
      events: {
        timeMs: ordered(timeMs),
        key: ordered(key),
        keys,
        partition: partition && ordered(partition),
        arrivalMs: isComparable ? ordered(arrivalMs) : undefined,
        value: value && ordered(value),
        labels: rows ? Array.from(rows.subarray(0, labels.length), (row) => labels[row]) : labels,
      },
      lines: ordered(this.#lines.values),
      partitions,
      order,
      preview: this.#preview.map((row, index) => ({ ...row, timeMs: timeMs[index] })),
      notes: [
        ...time.notes(),
        ...(arrival?.notes() ?? []),
        basis,
        ...this.#gapsIn(stampedMs, 'arrival', 'Each keeps its place after the row before.'),
        ...this.#gapsIn(value, 'value', 'Each is counted, and adds nothing to a sum.'),
        ...this.#notes,
      ],
      assumedZone:
        time.reader.zoneless || arrival?.reader.zoneless ? (this.options.zone ?? 'UTC') : undefined,
      mixedUnits: time.mixedUnits(),
    };
  }
}
