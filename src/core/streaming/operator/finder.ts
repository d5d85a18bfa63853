import { NONE } from '../model/trace';
import { Lookup } from './lookup';
import type { Parts } from './placer';

const HOPS_PER_MEMBERSHIP = 4;

/**
 * Finds a key's window by its bounds, and opens it if need be. Each key's held windows form a chain in order of
 * start, which is short in most streams. Once walking chains costs too much, a hash table takes over for good,
 * and the links are only guesses.
 */
export function finderOf({ settings, keys, ledger, trigger }: Parts) {
  const { windows, state } = ledger;
  const heads = new Int32Array(keys).fill(NONE);
  const isHeld = (id: number) => windows.closedAt[id] === NONE;
  // A start names a window, unless a learner's assigner gives several windows the same one.
  const given = settings.window.type === 'given' ? new Map<string, number>() : undefined;
  const numbered = (bounds: string) => given!.get(bounds) ?? given!.set(bounds, given!.size).size - 1;
  let table = given && new Lookup(isHeld);
  let hops = 0;

  function link(key: number, last: number, id: number): number {
    return last === NONE ? (heads[key] = id) : (state.following[last] = id);
  }

  function open(key: number, startMs: number, endMs: number, next: number): number {
    const id = ledger.open(key, startMs, endMs);
    state.following[id] = next;
    trigger.watch(id);
    return id;
  }

  function lookUp(key: number, startMs: number, endMs: number): number {
    if (!table) {
      table = new Lookup(isHeld);
      for (const head of heads) {
        for (let id = head; id !== NONE; id = state.following[id])
          if (isHeld(id)) table.set(windows.key[id], windows.startMs[id], id);
      }
    }
    const cell = given ? numbered(`${startMs} ${endMs}`) : startMs;
    let id = table.get(key, cell);
    if (id === NONE) table.set(key, cell, (id = open(key, startMs, endMs, NONE)));
    return id;
  }

  /** `last` is the window that the same event joined just before, if any. */
  function find(key: number, last: number, startMs: number, endMs: number): number {
    if (table || hops > HOPS_PER_MEMBERSHIP * (ledger.joins + 16))
      return link(key, last, lookUp(key, startMs, endMs));
    let next = last === NONE ? heads[key] : state.following[last];
    for (; next !== NONE && windows.startMs[next] < startMs; next = state.following[next], hops++) {
      if (isHeld(next)) last = next;
      else link(key, last, state.following[next]);
    }
    return next !== NONE && windows.startMs[next] === startMs
      ? next
      : link(key, last, open(key, startMs, endMs, next));
  }

  return { heads, find };
}
