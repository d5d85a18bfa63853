import { Timing } from '../model/trace';
import { NEVER_TRIGGER } from '../triggers/triggers';
import { AnchoredOperator, type AnchoredWindow } from './anchored';
import type { Task } from './operator';
import { Timers } from './timers';

/** Kafka Streams' sliding windows. It keeps no events, so it builds a new window from a neighbouring one. */
export class CopyingAnchoredOperator extends AnchoredOperator {
  /** The buffer of `suppress`. It is emptied after every update, and 1 ms before a window closes. */
  readonly #buffer: Timers | undefined;
  readonly #buffered = new Set<number>();
  #highestStartMs = -Infinity;
  #streamTimeMs = -Infinity;

  constructor(task: Task, sizeMs: number) {
    const suppresses = task.trigger.firesOnClose;
    super(suppresses ? { ...task, trigger: NEVER_TRIGGER } : task, sizeMs);
    if (suppresses) this.#buffer = new Timers();
  }

  protected place(key: number, timeMs: number) {
    const { sizeMs } = this;
    this.#streamTimeMs = Math.max(this.#streamTimeMs, timeMs);
    if (!this.isOpen(timeMs)) return;
    const retainedMs = this.#highestStartMs - 2 * sizeMs - this.latenessMs + 1;
    const near = this.stored.between(key, Math.max(timeMs - 2 * sizeMs, retainedMs), timeMs + 1);
    const at = (startMs: number) => near.find(({ atMs }) => atMs === startMs);
    const leftMs = Math.max(0, timeMs - sizeMs);
    const left = at(leftMs);
    const repeats = timeMs >= sizeMs && left?.newestMs === timeMs;
    const ended = near.findLast(({ atMs }) => atMs + sizeMs < timeMs);
    const previousMs = ended?.newestMs ?? (left && left.newestMs < timeMs ? left.newestMs : NaN);
    const around = near.findLast(({ atMs }) => atMs <= timeMs && timeMs < atMs + sizeMs);
    const later = around && around.newestMs > timeMs && [...around.steps];

    for (const old of near.toReversed()) {
      if (old.atMs <= timeMs && timeMs <= old.atMs + sizeMs && this.isOpen(old.atMs))
        this.update(this.take(old));
    }
    if (repeats) return;
    const afterMs = previousMs + 1;
    const after =
      afterMs + sizeMs >= timeMs &&
      this.isOpen(afterMs) &&
      !at(afterMs) &&
      this.take(this.make(key, afterMs));
    if (after) this.update(after);
    if (!left && this.isOpen(leftMs)) {
      const steps = previousMs >= timeMs - sizeMs ? ended?.steps : [];
      this.update(after && afterMs === leftMs ? after : this.take(this.make(key, leftMs, steps)));
    }
    if (later && !at(timeMs + 1)) this.update(this.make(key, timeMs + 1, later));
  }

  protected override update(updated: AnchoredWindow) {
    const { id, atMs } = updated;
    this.#highestStartMs = Math.max(this.#highestStartMs, atMs);
    const buffer = this.#buffer;
    if (!buffer) return super.update(updated);
    if (!this.#buffered.has(id)) buffer.push(atMs + this.sizeMs + this.latenessMs, id);
    this.#buffered.add(id);
    while (buffer.nextMs <= this.#streamTimeMs) {
      const due = buffer.pop();
      this.#buffered.delete(due);
      this.output.emit(due, Timing.onTime);
    }
  }
}
