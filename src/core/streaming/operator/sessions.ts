import { ENGINES, emitOf } from '../engines/engines';
import { NONE, Timing, Verdict } from '../model/trace';
import { Lookup } from './lookup';
import type { Parts, Placer } from './placer';

/**
 * Time is cut into cells one gap wide. Events in one cell share a session, so an event can only meet the
 * sessions of its own cell and the two beside it, whatever the order of arrival.
 */
export function placeSessions({ settings, keys, ledger, trigger }: Parts, gapMs: number): Placer {
  const { keepsTouchingApart, judgesBeforeMerging, stores } = ENGINES[settings.engine];
  const { windows } = ledger;
  const overlapMs = keepsTouchingApart ? 1 : 0;
  // Kafka Streams still makes a session at its very deadline.
  const slackMs = stores ? 1 : 0;
  const tombstones = stores && emitOf(settings) === 'updates';
  /** Each key's session that ends last. An event from its start on can meet no other, so it needs no search. */
  const newestOf = new Int32Array(keys).fill(NONE);
  const shortcuts = new Map<number, number>();

  function current(first: number): number {
    let id = first;
    while (windows.mergedInto[id] !== NONE) id = shortcuts.get(id) ?? windows.mergedInto[id];
    for (let part = first, next; part !== id; part = next) {
      next = shortcuts.get(part) ?? windows.mergedInto[part];
      if (next !== id) shortcuts.set(part, id);
    }
    return id;
  }
  const held = new Lookup((id) => windows.closedAt[current(id)] === NONE);

  function bridge(parts: number[], key: number): number {
    const id = ledger.open(key, 0, 0);
    for (const part of parts) ledger.merge(part, id);
    trigger.merged(parts, id);
    return id;
  }

  function place(key: number, timeMs: number): number {
    if (judgesBeforeMerging && trigger.hasClosed(timeMs + gapMs)) return Verdict.dropped;
    const cell = Math.floor(timeMs / (gapMs || 1));
    let startMs = timeMs;
    let endMs = timeMs + gapMs;
    let earlier = NONE;
    let later = NONE;
    const newest = newestOf[key];
    const inOrder = newest === NONE || timeMs >= windows.startMs[newest];
    for (let side = inOrder ? 1 : -1; side <= 1; side++) {
      const found = inOrder ? newest : held.get(key, cell + side);
      if (found === NONE) continue;
      const id = current(found);
      if (id === earlier || windows.closedAt[id] !== NONE) continue;
      if (windows.endMs[id] - timeMs < overlapMs || timeMs + gapMs - windows.startMs[id] < overlapMs)
        continue;
      if (earlier === NONE) earlier = id;
      else later = id;
      startMs = Math.min(startMs, windows.startMs[id]);
      endMs = Math.max(endMs, windows.endMs[id]);
    }
    if (trigger.hasClosed(endMs + slackMs)) return Verdict.dropped;

    const late = trigger.hasEnded(endMs);
    if (tombstones && endMs - startMs > gapMs) {
      for (const old of [earlier, later])
        if (old !== NONE) ledger.tombstone(old, late ? Timing.late : Timing.early);
    }
    const id =
      later !== NONE ? bridge([earlier, later], key) : earlier !== NONE ? earlier : ledger.open(key, 0, 0);
    windows.startMs[id] = startMs;
    windows.endMs[id] = endMs;
    held.set(key, cell, id);
    if (newest === NONE || endMs >= windows.endMs[newest]) newestOf[key] = id;
    trigger.watch(id);
    ledger.add(id);
    trigger.changed(id);
    return late ? Verdict.late : Verdict.onTime;
  }

  return { place };
}
