// What the generators share. The recordings were drawn with this very sequence (mulberry32), so it must not change.
export function diceOf(seed) {
  let state = Number(seed) >>> 0;
  function random() {
    state = (state + 0x6d2b79f5) >>> 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  }
  const int = (lo, hi) => lo + Math.floor(random() * (hi - lo + 1));
  const pick = (items) => items[int(0, items.length - 1)];
  return { random, int, pick, chance: (p) => random() < p, nudge: () => pick([-1, 0, 0, 1]) };
}

export const text = (ms) => (ms % 1000 === 0 ? `${ms / 1000}s` : `${ms}ms`);
export const msOf = (text) => parseInt(text) * (text.endsWith('ms') ? 1 : 1000);
