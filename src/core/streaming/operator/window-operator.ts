import type { WindowAssigner } from '../assigners/assigner';
import type { Span } from '../model/events';
import { NONE, Verdict } from '../model/trace';
import { Operator, type Task } from './operator';
import { WindowIndex } from './window-index';

/** For aligned windows, whose bounds do not depend on other events: all but sessions and anchored ones. */
export class WindowOperator extends Operator {
  readonly #assignWindows: WindowAssigner;
  readonly #index = new WindowIndex(this.state);

  constructor(task: Task, assigner: WindowAssigner) {
    super(task);
    this.#assignWindows = assigner;
  }

  /**
   * The late rule. An event joins each of its windows that has not closed: watermark < end + allowed lateness.
   * It is dropped if all have closed, and otherwise late if one has ended: watermark ≥ end.
   */
  processElement(key: number, timeMs: number, step: number): number {
    const windows = this.#assignWindows(timeMs, step);
    if (!windows.length) return this.hasClosed(timeMs + 1) ? Verdict.dropped : Verdict.between;
    let taken = false;
    let late = false;
    for (let index = 0; index < windows.length; index++) {
      const own = windows[index];
      const hasEnded = this.hasEnded(own.endMs);
      late ||= hasEnded;
      if (hasEnded && this.hasClosed(own.endMs)) continue;
      let id = this.#index.get(key, own);
      if (id === NONE) id = this.#open(key, own);
      this.state.add(id);
      this.onElement(id, hasEnded);
      taken = true;
    }
    if (!taken) return Verdict.dropped;
    return late ? Verdict.late : Verdict.onTime;
  }

  /** A window's timer rings at its end, and again when the allowed lateness is over. */
  protected onEventTime(atMs: number, id: number) {
    const endMs = this.state.windows.endMs[id];
    if (atMs === endMs) this.onEnd(id);
    if (atMs < endMs + this.latenessMs) return this.timers.push(endMs + this.latenessMs, id, true);
    this.onClose(id);
    this.#index.delete(id);
  }

  #open(key: number, { startMs, endMs }: Span): number {
    const id = this.state.open(key, startMs, endMs);
    const hasEnded = this.hasEnded(endMs);
    this.#index.add(id);
    if (hasEnded) this.state.end(id);
    this.timers.push(hasEnded ? endMs + this.latenessMs : endMs, id, hasEnded);
    return id;
  }
}
