import { bytes, floats, ints, resize, resized } from '../../columns';
import { refuse } from '../../problem';
import { counted } from '../../words';
import { LIMITS, mostWindows } from '../model/limits';
import { windowsPerEvent, type Scenario, type Settings } from '../model/settings';
import { Change, NONE, type Rows, type Windows } from '../model/trace';

function tooMany({ window: shape }: Settings, limit: number, noun: string): never {
  const [field, fix] = shape.type === 'sliding' ? [['step'], 'a longer step'] : [[], 'other windows'];
  refuse(['window', ...field], `would make more than ${counted(limit, noun)}. Use ${fix}, or fewer events.`);
}

/** Keeps the books of a run: what each window holds, and the rows. It decides nothing about time. */
export class Ledger {
  step = 0;
  readonly windows: Windows = {
    length: 0,
    key: ints(),
    startMs: floats(),
    endMs: floats(),
    openedAt: ints(),
    firedAt: ints(),
    closedAt: ints(),
    mergedInto: ints(),
    size: ints(),
    lastRow: ints(),
  };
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
  /** Working state for each window, which the trace does not keep. */
  readonly state = {
    /** Events that discarding panes have already sent. */
    sent: ints(),
    /** The running sum, minimum or maximum, and how many values it has seen. */
    folded: floats(),
    valued: ints(),
    /** Events since the last row. */
    tally: ints(),
    timerMs: floats(),
    ended: bytes(),
    /** The key's next window: see `finderOf`. */
    following: ints(),
  };
  readonly inherited = new Map<number, readonly number[]>();
  readonly verdict: Uint8Array;
  /** Whether the aggregate reads the events' values. */
  readonly folds: boolean;
  readonly from: Int32Array;
  joined: Int32Array;
  joins = 0;
  /** The rows of merged sessions that their successor's first row replaces. */
  readonly #outdated = new Map<number, number[]>();
  readonly #settings: Settings;
  readonly #values: Float64Array | undefined;
  readonly #steps: number;
  readonly #counts: boolean;
  readonly #discards: boolean;
  readonly #retracts: boolean;
  readonly #mostMemberships: number;
  #inheritedCount = 0;

  constructor({ settings, events }: Scenario) {
    this.#settings = settings;
    this.#steps = events.timeMs.length;
    this.#counts = settings.aggregate === 'count';
    this.#discards = settings.panes === 'discarding';
    this.#retracts = settings.latePolicy === 'retract';
    this.#values = this.#counts ? undefined : events.value;
    this.folds = !!this.#values;
    this.verdict = new Uint8Array(this.#steps);
    this.from = new Int32Array(this.#steps + 1);
    this.#mostMemberships =
      settings.window.type === 'anchored' ? LIMITS.anchoredMemberships : LIMITS.memberships;
    const memberships = this.#steps * windowsPerEvent(settings.window);
    this.#checkMemberships(memberships);
    this.joined = new Int32Array(memberships + 16);
  }

  open(key: number, startMs: number, endMs: number): number {
    const { windows } = this;
    const id = windows.length++;
    if (id === windows.key.length)
      resize(this.state, resize(windows, this.#roomFor(id, 'window')).key.length);
    windows.key[id] = key;
    windows.startMs[id] = startMs;
    windows.endMs[id] = endMs;
    windows.openedAt[id] = this.step;
    windows.firedAt[id] = windows.closedAt[id] = windows.mergedInto[id] = windows.lastRow[id] = NONE;
    this.state.timerMs[id] = NaN;
    return id;
  }

  /** Puts the arriving event into a window. */
  add(id: number) {
    if (this.joins === this.joined.length) {
      this.#checkMemberships(this.joins + 1);
      this.joined = resized(this.joined, Math.min(2 * this.joins, this.#mostMemberships));
    }
    this.joined[this.joins++] = id;
    this.windows.size[id]++;
    if (this.folds) this.foldEvent(id, this.step);
  }

  /** Gives a new window some earlier events. */
  inherit(id: number, steps: readonly number[]) {
    this.#checkMemberships(this.joins + (this.#inheritedCount += steps.length));
    this.inherited.set(id, steps);
    this.windows.size[id] += steps.length;
    if (this.folds) for (const step of steps) this.foldEvent(id, step);
  }

  merge(part: number, id: number) {
    const { windows, state } = this;
    windows.closedAt[part] = this.step;
    windows.mergedInto[part] = id;
    windows.size[id] += windows.size[part];
    state.sent[id] += state.sent[part];
    this.#fold(id, state.folded[part], state.valued[part]);
    const rows = windows.lastRow[part] === NONE ? this.#outdated.get(part) : [windows.lastRow[part]];
    this.#outdated.delete(part);
    if (!rows) return;
    const others = this.#outdated.get(id) ?? [];
    const [longer, shorter] = rows.length > others.length ? [rows, others] : [others, rows];
    for (const row of shorter) longer.push(row);
    this.#outdated.set(id, longer);
  }

  emit(id: number, timing: number) {
    const { windows, state } = this;
    const last = windows.lastRow[id];
    const outdated = last === NONE && this.#outdated.size ? this.#outdated.get(id) : undefined;
    if (outdated) this.#outdated.delete(id);
    if (this.#retracts)
      for (const row of outdated ?? (last === NONE ? [] : [last])) this.#retract(row, timing);
    const count = windows.size[id] - (this.#discards ? state.sent[id] : 0);
    const change = last === NONE && !outdated ? Change.first : Change.update;
    windows.lastRow[id] = this.#row(id, timing, change, count, this.#counts ? count : this.#valueOf(id));
    if (!this.#discards) return;
    state.sent[id] = windows.size[id];
    state.valued[id] = 0;
  }

  tombstone(id: number, timing: number) {
    this.#row(id, timing, Change.tombstone, 0, 0);
  }

  #retract(old: number, timing: number) {
    const { rows } = this;
    const row = this.#row(rows.window[old], timing, Change.retraction, rows.count[old], rows.value[old]);
    rows.startMs[row] = rows.startMs[old];
    rows.endMs[row] = rows.endMs[old];
    rows.held[row] = rows.held[old];
  }

  #row(id: number, timing: number, change: number, count: number, value: number): number {
    const { rows, windows } = this;
    const row = rows.length++;
    if (row === rows.after.length) resize(rows, this.#roomFor(row, 'row'));
    rows.after[row] = this.step;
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

  foldEvent(id: number, step: number) {
    const value = this.#values![step];
    if (!Number.isNaN(value)) this.#fold(id, value, 1);
  }

  #fold(id: number, value: number, values: number) {
    const { folded, valued } = this.state;
    const { aggregate } = this.#settings;
    if (!values) return;
    if (!valued[id]) folded[id] = value;
    else if (aggregate === 'min' || aggregate === 'max') folded[id] = Math[aggregate](folded[id], value);
    else folded[id] += value;
    valued[id] += values;
  }

  #valueOf(id: number): number {
    const { folded, valued } = this.state;
    const { aggregate } = this.#settings;
    if (!valued[id]) return aggregate === 'sum' ? 0 : NaN;
    return aggregate === 'mean' ? folded[id] / valued[id] : folded[id];
  }

  /** Grows towards what the run so far suggests it will need, since each copy costs time. */
  #roomFor(used: number, noun: string): number {
    const most = mostWindows(this.#steps);
    if (used >= most) tooMany(this.#settings, most, noun);
    const expected = (1.1 * used * this.#steps) / (this.step + 1);
    return Math.min(
      Math.ceil(Math.min(Math.max(expected, 1.5 * used), used < 16_384 ? 32 * used : most)),
      most,
    );
  }

  #checkMemberships(count: number) {
    if (count > this.#mostMemberships) tooMany(this.#settings, this.#mostMemberships, 'window membership');
  }
}
