import { describe, expect, it } from 'vitest';
import { runPython } from '../../cli/check/python';
import { TOO_BIG, TOO_SLOW, failureOf, valuesOf } from './job';
import { runTypeScript } from './typescript';

const runners = { typescript: runTypeScript, python: runPython };

describe.each(['typescript', 'python'])('a job in %s', (language) => {
  const run = (sources, calls = [[]], topic = undefined) =>
    runners[language]({ code: sources[language], name: 'f', calls, topic });

  it('gives each call its value and what it printed, apart from what the top printed', async () => {
    const sources = {
      typescript:
        'export const f = (n: number) => (console.log("got", n), n * 2);\nconsole.log(topic[0].value);',
      python: 'def f(n):\n    print("got", n)\n    return n * 2\nprint(topic[0]["value"])',
    };
    expect(await run(sources, [[1], [2]], [{ value: '5 pâtes' }])).toEqual({
      output: '5 pâtes\n',
      returned: [
        { value: 2, output: 'got 1\n' },
        { value: 4, output: 'got 2\n' },
      ],
    });
  });

  it("turns the language's own containers and numbers into the same JSON", async () => {
    const sources = {
      typescript: 'const f = () => [new Map([[60, 2]]), new Set([1]), -Infinity, undefined, true];',
      python:
        'from collections import Counter\nf = lambda: (Counter([60.0, 60.0]), {1}, float("-inf"), None, True)',
    };
    expect(valuesOf(await run(sources))).toEqual([[{ 60: 2 }, [1], '-Infinity', null, true]]);
  });

  it('keeps each result as it was when it was returned', async () => {
    const sources = {
      typescript: 'const seen = [];\nconst f = (n) => (seen.push(n), seen);',
      python: 'seen = []\ndef f(n):\n    seen.append(n)\n    return seen',
    };
    expect(valuesOf(await run(sources, [[1], [2]]))).toEqual([[1], [1, 2]]);
  });

  it('names the line of a syntax error', async () => {
    const { failure } = await run({ typescript: '\n\nlet = = 3;', python: '\n\nx = = 3' });
    expect(failure).toEqual({ line: 3, message: expect.stringContaining('SyntaxError') });
  });

  it('names the line and the call of an error, and makes no further call', async () => {
    const sources = {
      typescript: 'interface A {\n  a: 1 }\nfunction f(n) {\n  return n ? nope : 0;\n}',
      python: '\n\ndef f(n):\n    return nope if n else 0',
    };
    const { returned } = await run(sources, [[0], [1], [0]]);
    expect(returned.map(({ failure }) => failure)).toEqual([
      undefined,
      { line: 4, message: expect.stringContaining("'nope' is not defined") },
    ]);
  });

  it('says so when the function has been renamed', async () => {
    const { failure } = await run({ typescript: 'function g() {}', python: 'def g(): pass' });
    expect(failure.message).toBe('There is no function named f. Keep that name.');
  });

  it('stops an endless loop, keeps the start of what it printed, and runs the next job', async () => {
    const outcome = await run({
      typescript: 'function f() {\n  while (true) console.log("again");\n}',
      python: 'def f():\n    while True: print("again")',
    });
    expect(failureOf(outcome).message).toBe(TOO_SLOW);
    expect(outcome.returned[0].output).toMatch(/^again\n[^]{19000,21000}not shown.\n$/);
    expect(valuesOf(await run({ typescript: 'const f = () => 1', python: 'f = lambda: 1' }))).toEqual([1]);
  });

  it('stops endless recursion', async () => {
    const outcome = await run({ typescript: 'const f = () => f() + 1', python: 'f = lambda: f() + 1' });
    expect(failureOf(outcome).message).toMatch(/stack overflow|RecursionError/);
  });

  it('forgets the names of the job before', async () => {
    await run({ typescript: 'var kept = 1', python: 'kept = 1' });
    expect((await run({ typescript: 'kept', python: 'kept' })).failure.message).toContain('not defined');
  });
});

it.each([
  'const all = []; while (true) all.push(new Uint8Array(2 ** 24));',
  'const all = []; while (true) all.push("x".repeat(2 ** 16).split(""));',
])('stops TypeScript that hoards memory: %s', async (code) => {
  const { failure } = await runTypeScript({ code, name: 'f', calls: [] });
  expect([TOO_BIG, TOO_SLOW]).toContain(failure.message);
  expect(valuesOf(await runTypeScript({ code: 'const f = () => 1', name: 'f', calls: [[]] }))).toEqual([1]);
});
