import { untrack } from 'svelte';

const QUICK_STEPS = 2000;
const PAUSE_MS = 150;

/**
 * A value that follows at once in a short run, and in a long one only when the input pauses,
 * so that costly panels never hold up a slider. Call it while a lab is being set up.
 */
export function settled<Value>(steps: () => number, read: () => Value) {
  let rested = $state.raw(untrack(read));
  $effect(() => {
    const value = read();
    const timer = setTimeout(() => (rested = value), steps() <= QUICK_STEPS ? 0 : PAUSE_MS);
    return () => clearTimeout(timer);
  });
  const current = $derived(steps() <= QUICK_STEPS ? read() : rested);
  return () => current;
}
