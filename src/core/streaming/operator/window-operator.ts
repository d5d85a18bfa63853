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
      const { startMs, endMs } = windows[index];
      const hasEnded = this.hasEnded(endMs);
      late ||= hasEnded;
      if (hasEnded && this.hasClosed(endMs)) continue;
      let id = this.#index.get(key, startMs, endMs);
      if (id === NONE) id = this.#open(key, windows[index]);
      this.state.add(id);
      this.onElement(id, hasEnded);
      taken = true;
    }
    if (!taken) return Verdict.dropped;
    return late ? Verdict.late : Verdict.onTime;
  }

  protected override onClose(id: number) {
    this.#index.delete(id);
  }

  #open(key: number, { startMs, endMs }: Span): number {
    const id = this.state.open(key, startMs, endMs);
    this.#index.add(id);
    this.registerTimer(id, endMs);
    return id;
  }
}
