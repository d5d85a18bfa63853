import type { Json } from '../../../core/json';
import { counted } from '../../../core/words';
import { unpacked, type Cell, type PackedCall } from '../../cells/cell';
import { callText, same } from '../../cells/verdict';

/** Marks what a student's function returned. The message may name a failing input, but never its answer. */
export function markResults(
  cell: Cell,
  calls: readonly PackedCall[],
  expected: readonly Json[],
  results: unknown,
) {
  if (!Array.isArray(results) || results.length !== calls.length) {
    return { correct: false, message: 'Run the cell first: its results are what is marked.' };
  }
  const wrong = calls.filter((_, index) => !same(results[index], expected[index]));
  const inputs = counted(calls.length, 'large input');
  if (wrong.length === 0) return { correct: true, message: `Right on ${inputs}.` };
  const first = callText(cell, unpacked(wrong[0]), 'typescript');
  // A call that is cut short cannot be tried again.
  const lead = first.includes('…')
    ? 'Make every test pass, then think of a case that they leave out.'
    : `The first is ${first}.`;
  return { correct: false, message: `Wrong on ${wrong.length} of ${inputs}. ${lead}` };
}
