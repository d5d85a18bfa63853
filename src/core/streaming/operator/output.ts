import { bytes, floats, ints, resize } from '../../columns';
import type { Scenario } from '../model/settings';
import { Change, NONE, type Rows } from '../model/trace';
import { nextCapacity } from './capacity';
import type { WindowState } from './state';

/** Writes the rows of windows that fire. */
export class Output {
  readonly rows: Rows = {
    length: 0,
    after: ints(),
    window: ints(),
    startMs: floats(),
    endMs: floats(),
    timing: bytes(),
    change: bytes(),
    count: ints(),
    held: ints(),
    value: floats(),
    previous: ints(),
  };
  /** The rows of merged sessions that their successor's first row replaces. */
  readonly #outdated = new Map<number, number[]>();
  readonly #scenario: Scenario;
  readonly #state: WindowState;
  readonly #discards: boolean;
  readonly #retracts: boolean;

  constructor(scenario: Scenario, state: WindowState) {
    this.#scenario = scenario;
    this.#state = state;
    this.#discards = scenario.settings.panes === 'discarding';
    this.#retracts = scenario.settings.latePolicy === 'retract';
  }

  emit(id: number, timing: number) {
    const { windows, panes } = this.#state;
    const replaces = windows.lastRow[id] !== NONE || (this.#outdated.size > 0 && this.#outdated.has(id));
    if (replaces && this.#retracts) for (const row of this.#rowsOf(id)) this.#retract(row, timing);
    const count = panes ? panes.countOf(id) : windows.size[id];
    const value = panes ? panes.resultOf(id) : count;
    windows.lastRow[id] = this.#write(id, timing, replaces ? Change.update : Change.first, count, value);
    if (this.#discards) panes!.purge(id);
  }

  tombstone(id: number, timing: number) {
    this.#write(id, timing, Change.tombstone, 0, 0);
  }

  /** Hands the rows that stand for a session on to the one that it merged into. */
  merge(part: number, id: number) {
    const [rows, others] = [this.#rowsOf(part), this.#rowsOf(id)];
    this.#outdated.delete(part);
    if (!rows.length) return;
    const [longer, shorter] = rows.length > others.length ? [rows, others] : [others, rows];
    for (const row of shorter) longer.push(row);
    this.#outdated.set(id, longer);
  }

  /** The rows that stand for a window now. */
  #rowsOf(id: number): number[] {
    const last = this.#state.windows.lastRow[id];
    return last === NONE ? (this.#outdated.get(id) ?? []) : [last];
  }

  #retract(old: number, timing: number) {
    const { rows } = this;
    const row = this.#write(rows.window[old], timing, Change.retraction, rows.count[old], rows.value[old]);
    rows.startMs[row] = rows.startMs[old];
    rows.endMs[row] = rows.endMs[old];
    rows.held[row] = rows.held[old];
  }

  #write(id: number, timing: number, change: number, count: number, value: number): number {
    const { rows } = this;
    const { windows, step } = this.#state;
    const row = rows.length++;
    if (row === rows.after.length) resize(rows, nextCapacity(this.#scenario, step, row, 'row'));
    rows.after[row] = step;
    rows.window[row] = id;
    rows.startMs[row] = windows.startMs[id];
    rows.endMs[row] = windows.endMs[id];
    rows.timing[row] = timing;
    rows.change[row] = change;
    rows.count[row] = count;
    rows.held[row] = windows.size[id];
    rows.value[row] = value;
    rows.previous[row] = windows.lastRow[id];
    return row;
  }
}
