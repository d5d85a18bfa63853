import { assignerOf } from '../assigners/assigners';
import { NONE, Verdict } from '../model/trace';
import { finderOf } from './finder';
import type { Parts, Placer } from './placer';

/** For windows whose bounds do not depend on other events. */
export function placeFixed(parts: Parts): Placer {
  const { ledger, trigger, timeline, events, settings } = parts;
  const assigner = assignerOf(parts);
  const { heads, find } = finderOf(parts);

  function place(key: number, timeMs: number, step: number): number {
    const count = assigner.assign(timeMs, step);
    const { startMs, endMs } = assigner;
    if (!count) return trigger.hasClosed(timeMs + 1) ? Verdict.dropped : Verdict.between;
    if (trigger.hasClosed(endMs[count - 1])) return Verdict.dropped;
    for (let index = 0, id = NONE; index < count; index++) {
      if (trigger.hasClosed(endMs[index])) continue;
      id = find(key, id, startMs[index], endMs[index]);
      ledger.add(id);
      trigger.changed(id);
    }
    return trigger.hasEnded(endMs[0]) ? Verdict.late : Verdict.onTime;
  }

  /** Most events meet no window's end and no timer. Their loop keeps its columns in locals, for speed. */
  function skim(first: number, last: number): number {
    const { timeMs, watermarkAfterMs } = timeline;
    const { key, what } = events;
    const { windows, state, verdict, from, joined, folds } = ledger;
    const { startMs, endMs } = assigner;
    let { joins } = ledger;
    let { startMs: starts, size } = windows;
    let { following } = state;
    let count = 0;
    let sameFromMs = 0;
    let sameUntilMs = 0;
    let calmUntilMs = 0;
    let step = first;
    for (; step < last && !(what && what[step]); step++) {
      const atMs = timeMs[step];
      if (atMs < sameFromMs || atMs >= sameUntilMs) {
        count = assigner.assign(atMs, step);
        ({ sameFromMs, sameUntilMs } = assigner);
        calmUntilMs = count ? trigger.calmUntil(endMs[0]) : -Infinity;
      }
      if (watermarkAfterMs[step] >= calmUntilMs || joins + count > joined.length) break;
      for (let index = 0, before = NONE, id = heads[key[step]]; index < count; index++) {
        if (id === NONE || starts[id] !== startMs[index]) {
          ledger.step = step;
          ledger.joins = joins;
          id = find(key[step], before, startMs[index], endMs[index]);
          ({ startMs: starts, size } = windows);
          ({ following } = state);
        }
        joined[joins++] = id;
        size[id]++;
        if (folds) ledger.foldEvent(id, step);
        before = id;
        id = following[id];
      }
      verdict[step] = Verdict.onTime;
      from[step + 1] = joins;
    }
    ledger.joins = joins;
    return step;
  }

  return { place, skim: trigger.waitsForEnd && settings.window.type !== 'given' ? skim : undefined };
}
