import { assignerOf } from '../assigners';
import { NONE, Verdict } from '../trace';
import { Lookup } from './lookup';
import type { Parts, Placer } from './placer';

/** For windows whose bounds do not depend on other events. */
export function placeFixed(parts: Parts): Placer {
  const { ledger, trigger } = parts;
  const assigner = assignerOf(parts);
  const held = new Lookup((id) => ledger.windows.closedAt[id] === NONE);
  // A start names a window, unless a learner's assigner gives several windows the same one.
  const given = parts.settings.window.type === 'given' ? new Map<string, number>() : undefined;
  const numbered = (bounds: string) => given!.get(bounds) ?? given!.set(bounds, given!.size).size - 1;

  return (key, timeMs, step) => {
    const count = assigner.assign(timeMs, step);
    if (!count) return trigger.hasClosed(timeMs + 1) ? Verdict.dropped : Verdict.between;
    if (trigger.hasClosed(assigner.endMs[count - 1])) return Verdict.dropped;
    for (let index = 0; index < count; index++) {
      const startMs = assigner.startMs[index];
      const endMs = assigner.endMs[index];
      if (trigger.hasClosed(endMs)) continue;
      const cell = given ? numbered(`${startMs} ${endMs}`) : startMs;
      let id = held.get(key, cell);
      if (id === NONE) {
        id = ledger.open(key, startMs, endMs);
        held.set(key, cell, id);
        trigger.watch(id);
      }
      ledger.add(id);
      trigger.changed(id);
    }
    return trigger.hasEnded(assigner.endMs[0]) ? Verdict.late : Verdict.onTime;
  };
}
