import { describe, expect, it } from 'vitest';
import { checkPython } from '../../cli/check/python';
import { unpacked } from './cell';
import { compileCell } from './compile';
import { markResults } from '../questions/code/results';
import { largeInput, withoutAnswers } from './exercise';
import { drivenScenario } from './plot';
import { runTypeScript } from './typescript';
import { same } from './verdict';

const files = {
  'cell.yaml': 'function: windowStart\ntests:\n  - args: [58, 60]\n  - args: [125, 60]\n    expect: 120\n',
  'start.ts': 'const windowStart = (time: number, size: number) => time;',
  'solution.ts': 'const windowStart = (time: number, size: number) => time - (time % size);',
  'start.py': 'def window_start(time, size):\n    return time',
  'solution.py': 'def window_start(time, size):\n    return time // size * size',
  'large.ts':
    'const calls = (random) => Array.from({ length: 500 }, () => [Math.floor(random() * 1e6), 60]);',
};
const problemsWith = async (changes) => (await compileCell({ ...files, ...changes })).problems;

describe('compiling a cell', () => {
  it('takes a missing expectation from the solution', async () => {
    const { cell, problems } = await compileCell(files);
    expect(cell.tests.map(({ expected }) => expected)).toEqual([0, 120]);
    expect([...problems, ...(await checkPython(cell))]).toEqual([]);
  });

  it('names the line of a bad field', async () => {
    expect(await problemsWith({ 'cell.yaml': 'function: f\ntests:\n  - args: [1]\n  - args: 3' })).toEqual([
      { file: 'cell.yaml', line: 4, message: 'tests[1].args: cannot be 3. Write a list.' },
    ]);
  });

  it('finds a solution that disagrees with an expectation', async () => {
    expect(await problemsWith({ 'solution.ts': 'const windowStart = () => 0;' })).toEqual([
      { file: 'solution.ts', message: 'windowStart(125, 60) gives 0, not 120.' },
    ]);
  });

  it('finds a start that already passes', async () => {
    expect(await problemsWith({ 'start.ts': files['solution.ts'] })).toMatchObject([{ file: 'start.ts' }]);
  });

  it('finds a Python solution that disagrees with the TypeScript one', async () => {
    const { cell } = await compileCell({
      ...files,
      'solution.py': 'window_start = lambda time, size: time // size',
    });
    expect(await checkPython(cell)).toEqual([
      { file: 'solution.py', message: 'window_start(125, 60) gives 2, not 120.' },
    ]);
  });
});

describe('a code exercise', () => {
  it('gives each seed its own input, and marks the results on it', async () => {
    const { cell } = await compileCell(files);
    const [{ calls: mine, expected }, { calls: theirs }] = [
      await largeInput(cell, 1),
      await largeInput(cell, 2),
    ];
    const answer = (calls) => calls.map(unpacked).map(([time]) => Math.floor(time / 60) * 60);
    const marked = (results) => markResults(cell, mine, expected, results);
    expect((await largeInput(cell, 1)).calls).toEqual(mine);
    expect(marked(answer(mine)).correct).toBe(true);
    expect(marked(answer(theirs)).correct).toBe(false);
    expect(marked([]).correct).toBe(false);
    expect(marked(answer(mine).with(7, -1)).message).toBe(
      `Wrong on 1 of 500 large inputs. The first is windowStart(${unpacked(mine[7])[0]}, 60).`,
    );
  });

  it('keeps large.ts and the solution apart, and sends the input as it was before it was solved', async () => {
    const cell = {
      name: 'last',
      large: 'const size = 3; export function calls() { return [[[1, 2, size]]] }',
      solution: {
        typescript: 'const size = 10; export function last(list) { return list.pop() * size } // Done.',
      },
    };
    expect(await largeInput(cell, 1)).toEqual({ calls: ['[[1,2,3]]'], expected: [30] });
    await expect(largeInput({ ...cell, large: 'const calls = () => [1]' }, 1)).rejects.toThrow(
      'argument lists',
    );
  });

  it('sends a student neither solution', async () => {
    const { cell } = await compileCell(files);
    expect(JSON.stringify(withoutAnswers(cell))).not.toMatch(/% size|\/\/ size|random/);
  });
});

it("writes a function's answers into the scenario", async () => {
  const plot = `
    const calls = (scenario) => scenario.times.map((time) => [time, 60]);
    const apply = (scenario, starts) => ({ ...scenario, starts });`;
  const solution = (calls) => runTypeScript({ code: files['solution.ts'], name: 'windowStart', calls });
  expect(await drivenScenario(plot, { times: [5, 62] }, {}, runTypeScript, solution)).toEqual({
    times: [5, 62],
    starts: [0, 60],
  });
});

it('forgives rounding and the order of keys, and nothing else', () => {
  expect(same({ a: 0.1 + 0.2, b: [1] }, { b: [1], a: 0.3 })).toBe(true);
  expect(same(1773482405001, 1773482405000)).toBe(false);
  expect(same([1, 2], [2, 1])).toBe(false);
  expect(same({ a: 1, b: 0 }, { a: 1 })).toBe(false);
  expect(same('1', 1)).toBe(false);
  expect(same([], {})).toBe(false);
});
