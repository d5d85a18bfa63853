import type { Json } from '../../core/json';
import { InputError } from '../../core/problem';
import { seeded } from '../../core/random';
import { counted } from '../../core/words';
import type { Call, Cell } from './cell';
import { valuesOf } from './job';
import { runTypeScript } from './typescript';
import { callText, same } from './verdict';

/** The draws that large.ts may make. They come from outside, so the core's generator is the only one. */
const MOST_DRAWS = 20_000;

const WITH_RANDOM = `
function callsFrom(draws: number[]) {
  return calls(() => {
    if (draws.length === 0) throw new Error('large.ts may call random() at most ${MOST_DRAWS} times.');
    return draws.pop();
  });
}`;

/** One student's input: the calls whose results mark the exercise. */
export async function largeCalls({ large }: Cell, seed: number): Promise<Call[]> {
  if (large === undefined) throw new InputError('A cell that is an exercise needs the file large.ts.');
  const draws = Array.from({ length: MOST_DRAWS }, seeded(seed));
  const [calls] = valuesOf(
    await runTypeScript({ code: large + WITH_RANDOM, name: 'callsFrom', calls: [[draws]] }),
  );
  if (Array.isArray(calls) && calls.length > 0 && calls.every(Array.isArray)) return calls as Call[];
  throw new InputError('calls(random) in large.ts must return a list of argument lists.');
}

/** The right results. It is the author's solution that runs here, never a student's code. */
export async function solutionResults({ name, solution }: Cell, calls: readonly Call[]): Promise<Json[]> {
  return valuesOf(await runTypeScript({ code: solution?.typescript ?? '', name, calls }));
}

/** Marks what a student's function returned. The message names a failing input, but never its answer. */
export async function markResults(cell: Cell, calls: readonly Call[], results: unknown) {
  if (!Array.isArray(results) || results.length !== calls.length) {
    return { correct: false, message: 'Run the cell first: its results are what is marked.' };
  }
  const expected = await solutionResults(cell, calls);
  const wrong = calls.filter((_, index) => !same(results[index], expected[index]));
  const inputs = counted(calls.length, 'large input');
  if (wrong.length === 0) return { correct: true, message: `Right on ${inputs}.` };
  const first = callText(cell, wrong[0], 'typescript');
  return { correct: false, message: `Wrong on ${wrong.length} of ${inputs}. The first is ${first}.` };
}

/** What a student may be sent of a cell that is marked. */
export const withoutAnswers = ({ name, start, tests }: Cell): Cell => ({ name, start, tests });
