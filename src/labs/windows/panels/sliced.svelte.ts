import { untrack } from 'svelte';
import { runSlice } from '../../../ui/workbench.svelte';

/** Short enough for a control to answer within a frame meanwhile. */
const BACKGROUND_SLICE_MS = 6;

/**
 * The result of work that yields. Short work is done at once; long work is done between the page's other tasks,
 * and until then the result before it stands, if any. Call it while a component is being set up.
 */
export function sliced<Value>(start: () => Generator<number, Value, void>) {
  let latest = $state.raw<Value>();
  const begun = $derived.by(() => {
    const run = start();
    return { run, first: untrack(() => runSlice(run)) };
  });
  $effect(() => {
    const { run, first } = begun;
    let timer: ReturnType<typeof setTimeout>;
    function carryOn(step: IteratorResult<number, Value>) {
      if (step.done) latest = step.value;
      else timer = setTimeout(() => carryOn(runSlice(run, BACKGROUND_SLICE_MS)));
    }
    carryOn(first);
    return () => clearTimeout(timer);
  });
  return () => (begun.first.done ? begun.first.value : latest);
}
