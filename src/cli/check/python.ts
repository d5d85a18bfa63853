import { loadPyodide } from 'pyodide';
import type { Cell, CellProblem } from '../../lesson/cells/cell';
import harness from '../../lesson/cells/harness.py?raw';
import { TIME_LIMIT_MS, harnessInput, type Outcome, type Run } from '../../lesson/cells/job';
import { prove } from '../../lesson/cells/prove';
import { pythonRunner } from '../../lesson/cells/python.js';

let python: Promise<(input: string) => string> | undefined;

/** Under Node, Pyodide is no sandbox: this is for an author's own files, and never for a learner's code. */
export const runPython: Run = async (job) => {
  python ??= loadPyodide().then((pyodide) => pythonRunner(pyodide, harness, TIME_LIMIT_MS));
  return JSON.parse((await python)(harnessInput(job))) as Outcome;
};

export async function checkPython({ solution, ...cell }: Cell): Promise<CellProblem[]> {
  return solution ? prove({ ...cell, solution }, 'python', runPython) : [];
}
