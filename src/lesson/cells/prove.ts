import type { Cell, CellProblem, Language, Sources } from './cell';
import { failureOf, type Run } from './job';
import { judge, mismatch, testJob } from './verdict';

export const EXTENSIONS = { typescript: 'ts', python: 'py' } as const;

/** Finds a solution that fails a test, and a start that cannot run or has nothing left to do. */
export async function prove(
  cell: Cell & { solution: Sources },
  language: Language,
  run: Run,
): Promise<CellProblem[]> {
  const problems: CellProblem[] = [];
  const report = (part: string, problem: Omit<CellProblem, 'file'>) =>
    problems.push({ file: `${part}.${EXTENSIONS[language]}`, ...problem });

  const solved = await run(testJob(cell, language, cell.solution[language]));
  const failure = failureOf(solved);
  const wrong = judge(cell, solved).find(({ passed }) => !passed);
  if (failure) report('solution', failure);
  else if (wrong) report('solution', { message: mismatch(cell, wrong, language) });

  const started = await run(testJob(cell, language, cell.start[language]));
  if (started.failure) report('start', started.failure);
  else if (judge(cell, started).every(({ passed }) => passed)) {
    report('start', { message: 'The start passes every test. Leave the learner something to write.' });
  }
  return problems;
}
