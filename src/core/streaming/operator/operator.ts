import { latenessOf, type Settings } from '../model/settings';
import { NONE, Timing } from '../model/trace';
import type { Trigger } from '../triggers/triggers';
import { Output } from './output';
import { WindowState } from './state';
import { Timers } from './timers';

/** What an operator works with. Tasks share the state and the output, and nothing else. */
export interface Task {
  settings: Settings;
  /** How many keys it can meet. */
  keys: number;
  /** The time that places each step. */
  timeMs: Float64Array;
  trigger: Trigger;
  state: WindowState;
  output: Output;
}

/** Puts events into windows, and fires and closes those as the watermark rises. */
export abstract class Operator {
  protected watermarkMs = -Infinity;
  protected readonly latenessMs: number;

  protected readonly trigger: Trigger;
  protected readonly state: WindowState;
  protected readonly output: Output;
  readonly #timers = new Timers();

  constructor({ settings, trigger, state, output }: Task) {
    this.latenessMs = latenessOf(settings);
    this.trigger = trigger;
    this.state = state;
    this.output = output;
  }

  /** Takes an event, judged by the watermark from before it came. Returns its code from `Verdict`. */
  abstract processElement(key: number, timeMs: number, step: number): number;

  processWatermark(watermarkMs: number) {
    this.watermarkMs = watermarkMs;
    if (this.#timers.nextMs <= watermarkMs) this.#ringTimers();
  }

  /** The trigger's timer has rung, or a batch has ended. */
  onProcessingTime() {
    for (const id of this.trigger.onProcessingTime?.() ?? [])
      if (this.state.windows.closedAt[id] === NONE) this.#fire(id, Timing.early);
  }

  /** A window fires when the watermark reaches its end. */
  protected hasEnded(endMs: number): boolean {
    return endMs <= this.watermarkMs;
  }

  /** It goes on taking events for the allowed lateness. This is Flink's `isWindowLate`. */
  protected hasClosed(endMs: number): boolean {
    return endMs + this.latenessMs <= this.watermarkMs;
  }

  protected onElement(id: number, hasEnded: boolean) {
    if (this.trigger.onElement(id, hasEnded)) this.#fire(id, hasEnded ? Timing.late : Timing.early);
  }

  protected onClose?(id: number): void;

  /** Sets the timer of a window that is new, or whose end has moved. */
  protected registerTimer(id: number, endMs: number) {
    const hasEnded = this.hasEnded(endMs);
    if (hasEnded) this.state.end(id);
    else this.state.working.ended[id] = 0;
    this.#setTimer(id, hasEnded ? endMs + this.latenessMs : endMs);
  }

  #ringTimers() {
    while (this.#timers.nextMs <= this.watermarkMs)
      this.#onEventTime(this.#timers.nextMs, this.#timers.pop());
  }

  #onEventTime(atMs: number, id: number) {
    const { state, trigger } = this;
    const { windows, working } = state;
    if (working.timerMs[id] !== atMs || windows.closedAt[id] !== NONE) return;
    working.timerMs[id] = NaN;
    const endMs = windows.endMs[id];
    // A session that grew keeps its old timer, which is moved only when it rings.
    if (endMs > atMs) return this.#setTimer(id, endMs);
    if (!working.ended[id]) {
      state.end(id);
      if (trigger.firesOnEnd) this.#fire(id, Timing.onTime);
    }
    if (endMs + this.latenessMs > atMs) return this.#setTimer(id, endMs + this.latenessMs);
    if (trigger.firesOnClose) this.#fire(id, Timing.onTime);
    windows.closedAt[id] = state.step;
    this.onClose?.(id);
  }

  /** Only a window's earliest timer counts. */
  #setTimer(id: number, atMs: number) {
    const { timerMs, ended } = this.state.working;
    if (timerMs[id] <= atMs) return;
    timerMs[id] = atMs;
    this.#timers.push(atMs, id, ended[id] === 1);
  }

  #fire(id: number, timing: number) {
    this.output.emit(id, timing);
    this.trigger.onFire?.(id);
  }
}
