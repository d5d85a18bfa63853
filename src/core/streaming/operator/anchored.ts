import { ENGINES } from '../engines/engines';
import { Timing, Verdict } from '../model/trace';
import type { Parts, Placer } from './placer';
import { Shelves } from './shelves';
import { Timers } from './timers';

interface Stored {
  atMs: number;
  id: number;
  steps: number[];
  newestMs: number;
}

/** Each event ends one window and, 1 ms after itself, starts another. Both ends are inclusive. */
export function placeAnchored(parts: Parts, sizeMs: number): Placer {
  const timesMs = parts.timeline.timeMs;
  const { ledger, trigger } = parts;
  const stored = new Shelves<Stored>(sizeMs);
  const counted = new Shelves<{ atMs: number; step: number }>(sizeMs);
  const { stores } = ENGINES[parts.settings.engine];
  const isOpen = (startMs: number) => !trigger.hasClosed(startMs + sizeMs + 1);
  // Kafka Streams' buffer of final rows is emptied after every update, and 1 ms before a window closes.
  const buffer = stores && trigger.emitsOnClose ? new Timers() : undefined;
  const buffered = new Set<number>();
  if (buffer) trigger.emitsOnClose = false;
  let highestStartMs = -Infinity;
  let streamTimeMs = -Infinity;
  let verdict: number;

  function update({ id, atMs }: Stored) {
    trigger.changed(id);
    if (!buffer) return;
    if (buffered.size < buffered.add(id).size) buffer.push(atMs + sizeMs + trigger.latenessMs, id);
    while (buffer.nextMs <= streamTimeMs) {
      const due = buffer.pop();
      buffered.delete(due);
      ledger.emit(due, Timing.onTime);
    }
  }

  function take(target: Stored): Stored {
    target.steps.push(ledger.step);
    target.newestMs = Math.max(target.newestMs, timesMs[ledger.step]);
    ledger.add(target.id);
    if (verdict !== Verdict.late)
      verdict = trigger.hasEnded(target.atMs + sizeMs + 1) ? Verdict.late : Verdict.onTime;
    return target;
  }

  function make(key: number, atMs: number, steps: readonly number[] = []): Stored {
    const id = ledger.open(key, atMs, atMs + sizeMs + 1);
    const newestMs = steps.reduce((most, step) => Math.max(most, timesMs[step]), -Infinity);
    const made = { atMs, id, steps: [...steps], newestMs };
    ledger.inherit(id, [...steps]);
    trigger.watch(id);
    stored.add(key, made);
    highestStartMs = Math.max(highestStartMs, atMs);
    return made;
  }

  /** A new window starts with every counted event that lies in it. */
  function exactly(key: number, timeMs: number, step: number) {
    const near = stored.between(key, timeMs - sizeMs, timeMs + 1);
    for (const old of near) if (old.atMs <= timeMs && isOpen(old.atMs)) update(take(old));
    const before = counted.between(key, timeMs - sizeMs - 1, timeMs - 1).at(-1);
    for (const startMs of new Set([timeMs - sizeMs, (before?.atMs ?? timeMs) + 1, timeMs + 1])) {
      if (!isOpen(startMs) || near.some(({ atMs }) => atMs === startMs)) continue;
      const steps = counted.between(key, startMs, startMs + sizeMs).map((event) => event.step);
      steps.sort((a, b) => a - b);
      if (startMs <= timeMs) update(take(make(key, startMs, steps)));
      else if (steps.length) update(make(key, startMs, steps));
    }
    if (verdict !== Verdict.dropped) counted.add(key, { atMs: timeMs, step });
  }

  /** Kafka Streams keeps no events, so it builds a new window from a neighbouring one. */
  function byCopying(key: number, timeMs: number) {
    streamTimeMs = Math.max(streamTimeMs, timeMs);
    if (!isOpen(timeMs)) return;
    const retainedMs = highestStartMs - 2 * sizeMs - trigger.latenessMs + 1;
    const near = stored.between(key, Math.max(timeMs - 2 * sizeMs, retainedMs), timeMs + 1);
    const at = (startMs: number) => near.find(({ atMs }) => atMs === startMs);
    const leftMs = Math.max(0, timeMs - sizeMs);
    const left = at(leftMs);
    const repeats = timeMs >= sizeMs && left?.newestMs === timeMs;
    const ended = near.findLast(({ atMs }) => atMs + sizeMs < timeMs);
    const previousMs = ended?.newestMs ?? (left && left.newestMs < timeMs ? left.newestMs : NaN);
    const around = near.findLast(({ atMs }) => atMs <= timeMs && timeMs < atMs + sizeMs);
    const later = around && around.newestMs > timeMs && [...around.steps];

    for (const old of near.toReversed()) {
      if (old.atMs <= timeMs && timeMs <= old.atMs + sizeMs && isOpen(old.atMs)) update(take(old));
    }
    if (repeats) return;
    const afterMs = previousMs + 1;
    const after = afterMs + sizeMs >= timeMs && isOpen(afterMs) && !at(afterMs) && take(make(key, afterMs));
    if (after) update(after);
    if (!left && isOpen(leftMs)) {
      const steps = previousMs >= timeMs - sizeMs ? ended?.steps : [];
      update(after && afterMs === leftMs ? after : take(make(key, leftMs, steps)));
    }
    if (later && !at(timeMs + 1)) update(make(key, timeMs + 1, later));
  }

  function place(key: number, timeMs: number, step: number): number {
    verdict = Verdict.dropped;
    (stores ? byCopying : exactly)(key, timeMs, step);
    return verdict;
  }

  return { place };
}
