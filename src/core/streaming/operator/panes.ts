import { floats, ints, resize } from '../../columns';
import type { Scenario, Settings } from '../model/settings';

/** Folds the values of some events. `result` gets the fold of so many `values`, which may be none. */
interface Aggregate {
  combine(one: number, other: number): number;
  result(folded: number, values: number, events: number): number;
}

const add = (one: number, other: number) => one + other;
const unlessEmpty = (folded: number, values: number) => (values ? folded : NaN);

const AGGREGATES: Record<Settings['aggregate'], Aggregate> = {
  count: { combine: add, result: (_sum, _values, events) => events },
  sum: { combine: add, result: (sum, values) => (values ? sum : 0) },
  mean: { combine: add, result: (sum, values) => (values ? sum / values : NaN) },
  min: { combine: Math.min, result: unlessEmpty },
  max: { combine: Math.max, result: unlessEmpty },
};

/** What each window's next row will hold: how many events, how many of those had a value, and the values' fold. */
export class Panes {
  readonly #columns = { events: ints(), values: ints(), folded: floats() };
  readonly #aggregate: Aggregate;
  readonly #valueOfStep: Float64Array | undefined;

  constructor({ settings, events }: Scenario) {
    this.#aggregate = AGGREGATES[settings.aggregate];
    this.#valueOfStep = events.value;
  }

  add(id: number, step: number) {
    const value = this.#valueOfStep?.[step] ?? NaN;
    this.#columns.events[id]++;
    if (!Number.isNaN(value)) this.#fold(id, value, 1);
  }

  merge(part: number, id: number) {
    const { events, values, folded } = this.#columns;
    events[id] += events[part];
    if (values[part]) this.#fold(id, folded[part], values[part]);
  }

  /** Leaves the events so far out of the window's later rows. */
  purge(id: number) {
    this.#columns.events[id] = this.#columns.values[id] = 0;
  }

  countOf(id: number): number {
    return this.#columns.events[id];
  }

  resultOf(id: number): number {
    const { events, values, folded } = this.#columns;
    return this.#aggregate.result(folded[id], values[id], events[id]);
  }

  resize(capacity: number) {
    resize(this.#columns, capacity);
  }

  #fold(id: number, value: number, count: number) {
    const { values, folded } = this.#columns;
    folded[id] = values[id] ? this.#aggregate.combine(folded[id], value) : value;
    values[id] += count;
  }
}
