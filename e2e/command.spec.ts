import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { tidemark } from './support/command';

const RECORDED = 'e2e/engines/recordings/flink.jsonl';
const cases = readFileSync(RECORDED, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const [{ scenario: fiveSales }] = cases;
const run = (input: unknown, ...options: string[]) =>
  tidemark(['run', '-', ...options], JSON.stringify(input));

test('run prints one result a line for a file of cases', () => {
  const lines = tidemark(['run', RECORDED, '--json']).stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject(cases.map((recorded) => recorded.expect));
});

test('run prints tables by default', () => {
  expect(run(fiveSales).stdout).toMatch(/milk .*58 s .*dropped/);
});

test('run --check fails on a result that differs', () => {
  const { status, stderr } = run({ scenario: fiveSales, expect: { dropped: ['milk', 'rice'] } }, '--check');
  expect([status, stderr]).toEqual([
    1,
    'tidemark: standard input: dropped[1] is "eggs", not the expected "rice".\n',
  ]);
});

test('run names the file, the place and the fix', () => {
  const bad = { ...fiveSales, maxDelay: '5' };
  const { status, stderr } = tidemark(
    ['run', '-', '--json'],
    [fiveSales, bad].map((one) => JSON.stringify(one)).join('\n'),
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /^tidemark: standard input, line 2: maxDelay: "5" is not a duration. Write .*"58s".*\n$/,
  );
  expect(tidemark(['run', 'nowhere.json']).stderr).toContain(
    'nowhere.json: cannot be read (no such file or directory)',
  );
});

test('a label cannot steer the terminal', () => {
  const { stdout } = run({ ...fiveSales, events: [{ id: '\u001b[2J', key: 'k', time: '1s' }] });
  expect(stdout).toContain('%1B[2J');
  expect(stdout).not.toContain('\u001b');
});

test('review says why a design with no fault gives no row, or rows that must not be added', () => {
  const review = (name: string) => tidemark(['review', `src/core/windows/fixtures/${name}.json`]);
  expect(review('no-row-why')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/No row.*= 45.s.*at 11.s/),
  });
  expect(review('rows-replace').stdout).toContain('gives 10, but the true total is 4');
});

test('review passes a sound design and fails a faulty one', () => {
  const review = (scenario: object) => tidemark(['review', '-'], JSON.stringify(scenario)).status;
  expect([review({ ...fiveSales, maxDelay: '60s' }), review(fiveSales)]).toEqual([0, 1]);
});

test('the JSON Schema in the package covers each kind', () => {
  const { anyOf } = JSON.parse(readFileSync('dist/scenario.schema.json', 'utf8'));
  const kinds = anyOf.flatMap((schema) => schema.anyOf ?? schema).map((form) => form.properties.kind.const);
  expect(kinds).toEqual(
    expect.arrayContaining(['windows', 'join', 'contract', 'budget', 'overload', 'freshness', 'query']),
  );
});
