import { LineCounter, isNode, parseDocument } from 'yaml';
import * as z from 'zod/mini';
import { ScenarioError, problemText } from '../../core/problem';
import { parseWith } from '../../core/schema';
import { LANGUAGES, type Cell, type CellProblem } from './cell';
import { failureOf } from './job';
import { EXTENSIONS, prove } from './prove';
import { runTypeScript } from './typescript';

const DEFINITION = 'cell.yaml';
const PARTS = ['start', 'solution'].flatMap((part) => LANGUAGES.map((each) => `${part}.${EXTENSIONS[each]}`));

const definition = z.strictObject({
  function: z
    .string()
    .check(z.regex(/^[a-z][a-zA-Z0-9]*$/, 'must be a name in camel case, such as windowStart.')),
  tests: z
    .array(
      z.strictObject({ name: z.optional(z.string()), args: z.array(z.json()), expect: z.optional(z.json()) }),
    )
    .check(z.minLength(1), z.maxLength(50)),
});

function readDefinition(text: string): z.infer<typeof definition> | CellProblem[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const at = (offset: number, message: string) => ({
    file: DEFINITION,
    line: lineCounter.linePos(offset).line,
    message,
  });
  if (document.errors.length > 0) return document.errors.map(({ pos, message }) => at(pos[0], message));
  try {
    return parseWith(definition, document.toJS());
  } catch (error) {
    if (!(error instanceof ScenarioError)) return [at(0, (error as Error).message)];
    return error.problems.map((problem) => {
      const node = document.getIn(problem.path, true) ?? document.getIn(problem.path.slice(0, -1), true);
      return at(isNode(node) ? (node.range?.[0] ?? 0) : 0, problemText(problem));
    });
  }
}

/** Runs an author's script from the top, and sees that it has these functions. */
async function scriptProblems(file: string, code: string | undefined, names: string[]) {
  if (code === undefined) return [];
  for (const name of names) {
    const { failure } = await runTypeScript({ code, name, calls: [] });
    if (failure) return [{ file, ...failure }];
  }
  return [];
}

/** Compiles the files of a cell's folder, by name. The TypeScript solution gives each missing `expect`. */
export async function compileCell(
  files: Readonly<Record<string, string>>,
): Promise<{ cell?: Cell; problems: CellProblem[] }> {
  const missing = [DEFINITION, ...PARTS].filter((file) => !(file in files));
  if (missing.length > 0) {
    return { problems: missing.map((file) => ({ file, message: `A cell needs the file ${file}.` })) };
  }
  const read = readDefinition(files[DEFINITION]);
  if (Array.isArray(read)) return { problems: read };

  const name = read.function;
  const sources = (part: string) => ({ typescript: files[`${part}.ts`], python: files[`${part}.py`] });
  const solution = sources('solution');
  const solved = await runTypeScript({
    code: solution.typescript,
    name,
    calls: read.tests.map(({ args }) => args),
  });
  const failure = failureOf(solved);
  if (failure) return { problems: [{ file: 'solution.ts', ...failure }] };

  const tests = read.tests.map(({ expect, ...test }, index) => ({
    ...test,
    expected: expect === undefined ? solved.returned[index].value : expect,
  }));
  const cell = {
    name,
    start: sources('start'),
    solution,
    tests,
    plot: files['plot.ts'],
    large: files['large.ts'],
  };
  const problems = [
    ...(await prove(cell, 'typescript', runTypeScript)),
    ...(await scriptProblems('plot.ts', cell.plot, ['calls', 'apply'])),
    ...(await scriptProblems('large.ts', cell.large, ['calls'])),
  ];
  return { cell, problems };
}
