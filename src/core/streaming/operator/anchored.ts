import { Verdict } from '../model/trace';
import type { Task } from './operator';
import { TimeIndex } from './time-index';
import { UnalignedOperator } from './unaligned';

export interface AnchoredWindow {
  /** Its start. */
  atMs: number;
  id: number;
  steps: number[];
  newestMs: number;
}

/** Each event ends one window and, 1 ms after itself, starts another. Both ends are inclusive. */
export abstract class AnchoredOperator extends UnalignedOperator {
  protected readonly sizeMs: number;
  private readonly timesMs: Float64Array;
  protected readonly stored: TimeIndex<AnchoredWindow>;
  /** That of the arriving event, so far. */
  protected verdict: number = Verdict.dropped;

  constructor(task: Task, sizeMs: number) {
    super(task);
    this.timesMs = task.timeMs;
    this.sizeMs = sizeMs;
    this.stored = new TimeIndex(sizeMs);
  }

  processElement(key: number, timeMs: number, step: number): number {
    this.verdict = Verdict.dropped;
    this.place(key, timeMs, step);
    return this.verdict;
  }

  protected abstract place(key: number, timeMs: number, step: number): void;

  protected isOpen(startMs: number): boolean {
    return !this.hasClosed(startMs + this.sizeMs + 1);
  }

  /** Opens a window with some earlier events in it. */
  protected make(key: number, atMs: number, steps: readonly number[] = []): AnchoredWindow {
    const { state, timesMs } = this;
    const endMs = atMs + this.sizeMs + 1;
    const id = state.open(key, atMs, endMs);
    const newestMs = steps.reduce((most, step) => Math.max(most, timesMs[step]), -Infinity);
    const made = { atMs, id, steps: [...steps], newestMs };
    state.inherit(id, [...steps]);
    this.registerTimer(id, endMs);
    this.stored.add(key, made);
    return made;
  }

  /** Puts the arriving event into a window. */
  protected take(target: AnchoredWindow): AnchoredWindow {
    const { state, timesMs } = this;
    target.steps.push(state.step);
    target.newestMs = Math.max(target.newestMs, timesMs[state.step]);
    state.add(target.id);
    if (this.verdict !== Verdict.late)
      this.verdict = this.hasEnded(target.atMs + this.sizeMs + 1) ? Verdict.late : Verdict.onTime;
    return target;
  }

  protected update({ id, atMs }: AnchoredWindow) {
    this.onElement(id, this.hasEnded(atMs + this.sizeMs + 1));
  }
}

/** A new window starts with every counted event that lies in it. */
export class ExactAnchoredOperator extends AnchoredOperator {
  readonly #counted = new TimeIndex<{ atMs: number; step: number }>(this.sizeMs);

  protected place(key: number, timeMs: number, step: number) {
    const { sizeMs } = this;
    const near = this.stored.between(key, timeMs - sizeMs, timeMs + 1);
    for (const old of near) if (old.atMs <= timeMs && this.isOpen(old.atMs)) this.update(this.take(old));
    const before = this.#counted.between(key, timeMs - sizeMs - 1, timeMs - 1).at(-1);
    for (const startMs of new Set([timeMs - sizeMs, (before?.atMs ?? timeMs) + 1, timeMs + 1])) {
      if (!this.isOpen(startMs) || near.some(({ atMs }) => atMs === startMs)) continue;
      const steps = this.#counted.between(key, startMs, startMs + sizeMs).map((event) => event.step);
      steps.sort((a, b) => a - b);
      if (startMs <= timeMs) this.update(this.take(this.make(key, startMs, steps)));
      else if (steps.length) this.update(this.make(key, startMs, steps));
    }
    if (this.verdict !== Verdict.dropped) this.#counted.add(key, { atMs: timeMs, step });
  }
}
