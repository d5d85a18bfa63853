import { ENGINES, emitOf } from '../engines/engines';
import { cadenceOf, latenessOf, type Settings } from '../model/settings';
import { NONE, Timing } from '../model/trace';
import type { Ledger } from './ledger';
import { Timers } from './timers';

/** Decides when windows emit and when they close. */
export class Trigger {
  watermarkMs = -Infinity;
  readonly latenessMs: number;
  /** Cleared by a placer that sends the final rows itself. */
  emitsOnClose: boolean;
  /** Whether an event that is on time never sets off a row. */
  readonly waitsForEnd: boolean;
  readonly #ledger: Ledger;
  readonly #timers = new Timers();
  readonly #emitsOnEnd: boolean;
  readonly #emitsOnChange: boolean;
  readonly #earlyCount: number;
  /** Whether changes wait for `flush`: the end of a batch, or a tick of the early interval. */
  readonly #gathers: boolean;
  #gathered: number[] = [];

  constructor(settings: Settings, ledger: Ledger) {
    const emit = emitOf(settings);
    const { batched = false } = ENGINES[settings.engine];
    this.latenessMs = latenessOf(settings);
    this.#ledger = ledger;
    this.#emitsOnEnd = !emit;
    this.emitsOnClose = emit === 'final';
    this.#emitsOnChange = emit === 'updates' && !batched;
    this.#gathers = (emit === 'updates' && batched) || !!cadenceOf(settings)?.intervalMs;
    this.#earlyCount = cadenceOf(settings)?.events ?? 0;
    this.waitsForEnd = emit !== 'updates' && !cadenceOf(settings);
  }

  /** The watermark below which no timer rings and a window with this end has not ended. */
  calmUntil(endMs: number): number {
    return this.#timers.nextMs < endMs ? this.#timers.nextMs : endMs;
  }

  hasEnded(endMs: number): boolean {
    return endMs <= this.watermarkMs;
  }

  hasClosed(endMs: number): boolean {
    return endMs + this.latenessMs <= this.watermarkMs;
  }

  /** Sets the timer of a window that is new, or whose end has moved. */
  watch(id: number) {
    const { windows, state, step } = this.#ledger;
    const endMs = windows.endMs[id];
    const ended = this.hasEnded(endMs);
    state.ended[id] = +ended;
    if (ended && windows.firedAt[id] === NONE) windows.firedAt[id] = step;
    this.#arm(id, ended ? endMs + this.latenessMs : endMs);
  }

  /** Answers a change to a window's contents. */
  changed(id: number) {
    const { ended, tally } = this.#ledger.state;
    if (this.#emitsOnChange || (ended[id] && this.#emitsOnEnd)) {
      this.#emit(id, ended[id] ? Timing.late : Timing.early);
    } else if (this.#earlyCount) {
      if (++tally[id] >= this.#earlyCount) this.#emit(id, Timing.early);
    } else if (this.#gathers && !tally[id]++) this.#gathered.push(id);
  }

  /** A merged session carries on its parts' count towards an early row, unless one of them had fired. */
  merged(parts: readonly number[], id: number) {
    const { ended, tally } = this.#ledger.state;
    if (this.#earlyCount && !parts.some((part) => ended[part]))
      for (const part of parts) tally[id] += tally[part];
  }

  flush() {
    const { windows, state } = this.#ledger;
    for (const id of this.#gathered) {
      if (state.tally[id] && windows.closedAt[id] === NONE) this.#emit(id, Timing.early);
    }
    this.#gathered = [];
  }

  advance(watermarkMs: number) {
    this.watermarkMs = watermarkMs;
    if (this.#timers.nextMs <= watermarkMs) this.#ringDue();
  }

  #ringDue() {
    for (let atMs; (atMs = this.#timers.nextMs) <= this.watermarkMs;) this.#ring(atMs, this.#timers.pop());
  }

  #ring(atMs: number, id: number) {
    const { windows, state, step } = this.#ledger;
    if (state.timerMs[id] !== atMs || windows.closedAt[id] !== NONE) return;
    state.timerMs[id] = NaN;
    const endMs = windows.endMs[id];
    // A session that grew keeps its old timer, which is moved only when it rings.
    if (endMs > atMs) return this.#arm(id, endMs);
    if (!state.ended[id]) {
      state.ended[id] = 1;
      if (windows.firedAt[id] === NONE) windows.firedAt[id] = step;
      if (this.#emitsOnEnd) this.#emit(id, Timing.onTime);
    }
    if (endMs + this.latenessMs > atMs) return this.#arm(id, endMs + this.latenessMs);
    if (this.emitsOnClose) this.#emit(id, Timing.onTime);
    windows.closedAt[id] = step;
  }

  #arm(id: number, atMs: number) {
    const { timerMs, ended } = this.#ledger.state;
    if (timerMs[id] <= atMs) return;
    timerMs[id] = atMs;
    this.#timers.push(atMs, id, ended[id] === 1);
  }

  #emit(id: number, timing: number) {
    this.#ledger.emit(id, timing);
    if (this.#earlyCount || this.#gathers) this.#ledger.state.tally[id] = 0;
  }
}
