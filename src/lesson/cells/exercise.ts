import type { Json } from '../../core/json';
import { InputError } from '../../core/problem';
import { seeded } from '../../core/random';
import { type Call, type Cell, type PackedCall } from './cell';
import { valuesOf } from './job';
import { runTypeScript } from './typescript';

/**
 * Makes the input and solves it in one run, as data costs more to pass in and out of QuickJS than to work on.
 * For the same reason the draws are made in there, by Mulberry32, and the input comes out as text.
 */
const drawAndSolve = ({ name, large, solution }: Cell) => `const make = (() => {${large}
return calls })();
const solve = (() => {${solution?.typescript}
return ${name} })();
function drawAndSolve(state: number) {
  const { imul } = Math;
  const made = make(() => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 8) / 0x1000000;
  });
  if (!Array.isArray(made) || made.length === 0 || !made.every(Array.isArray))
    throw 'calls(random) in large.ts must return a list of argument lists.';
  return [made.map((args) => JSON.stringify(args)), made.map((args) => solve(...args))];
}`;

/** One student's input, and the right results for it. */
export async function largeInput(
  cell: Cell,
  seed: number,
): Promise<{ calls: PackedCall[]; expected: Json[] }> {
  if (cell.large === undefined) throw new InputError('A cell that is an exercise needs the file large.ts.');
  const job = {
    code: drawAndSolve(cell),
    name: 'drawAndSolve',
    calls: [[Math.floor(seeded(seed)() * 2 ** 32)]],
  };
  const [[calls, expected]] = valuesOf(await runTypeScript(job)) as [PackedCall[], Json[]][];
  return { calls, expected };
}

/** The right results. It is the author's solution that runs here, never a student's code. */
export async function solutionResults({ name, solution }: Cell, calls: readonly Call[]): Promise<Json[]> {
  return valuesOf(await runTypeScript({ code: solution?.typescript ?? '', name, calls }));
}

/** What a student may be sent of a cell that is marked. */
export const withoutAnswers = ({ name, start, tests }: Cell): Cell => ({ name, start, tests });
