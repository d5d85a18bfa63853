import fc from 'fast-check';
import { expect, it } from 'vitest';
import { textIn } from './decoder';
import { InputError } from './problem';
import { readScenarios } from './scenario-file';

const scenario = { version: 1, kind: 'budget' };
const line = JSON.stringify(scenario);

it('reads one scenario spread over lines', async () => {
  expect(await readScenarios(JSON.stringify(scenario, null, 2))).toEqual([{ scenario }]);
});

it('reads JSON Lines of scenarios and cases, past empty lines', async () => {
  expect(await readScenarios(`\r\n${line}\r\n\r\n{"name":"b","scenario":${line},"expect":{}}\r\n`)).toEqual([
    { scenario, line: 2 },
    { scenario, line: 4, name: 'b', expect: {} },
  ]);
});

it('reads a contract as its design, then its tests', async () => {
  const entries = await readScenarios(
    JSON.stringify({ scenario, tests: [{ name: 't', scenario, expect: {} }] }),
  );
  expect(entries.map(({ test }) => test)).toEqual([undefined, true]);
});

it('reads a scenario inside a code fence', async () => {
  expect(await readScenarios(`\`\`\`json\n${line}\n\`\`\`\n`)).toEqual([{ scenario }]);
});

it('reads YAML, one scenario to a document', async () => {
  const yaml = '# Ours\r\nversion: 1\r\nkind: budget\r\n';
  expect(await readScenarios(`${yaml}---\n${yaml}---\n`)).toEqual([{ scenario }, { scenario }]);
});

it.each([
  ['Notepad', Buffer.from(`\ufeff${line}`)],
  ['PowerShell', Buffer.from(`\ufeff${line}\r\n`, 'utf16le')],
  ['Java', Buffer.from(`\ufeff${line}`, 'utf16le').swap16()],
])('reads a file with a byte-order mark, as %s saves it', async (_, bytes) => {
  expect(await readScenarios(textIn(bytes))).toEqual([{ scenario }]);
});

it.each([
  [' \n', 'It is empty'],
  ['PK\x03\x04\0\0\0\0', 'It is binary'],
  ['{\n  "version": 1\n  "kind": "budget"\n}', 'line 3, column 3: this is not JSON (comma expected)'],
  [`${line}\n${line.slice(0, -1)}`, 'line 2, column 29: this is not JSON (close brace expected)'],
  ['['.repeat(200_000), 'nested too deeply'],
  ['version: 1\nversion: 2', 'line 2, column 1: this is not YAML'],
  ['version: *one', 'An alias'],
  ['calls: &calls [*calls]', 'An alias'],
])('says what is wrong with bad file %#', (text, message) =>
  expect(readScenarios(text)).rejects.toThrow(message),
);

it('gives any text either scenarios or a message', async () => {
  const start = fc.constantFrom('', '', 'a: ', '---');
  const rest = fc.string({ unit: fc.constantFrom(...'{}[]",:1e-\\/ \n\0\ufeff&*!#|', '"scenario"') });
  const property = fc.asyncProperty(start, rest, (...parts) =>
    readScenarios(parts.join('')).then(
      (entries) => void expect(entries.length).toBeGreaterThan(0),
      (error) => void expect(error).toBeInstanceOf(InputError),
    ),
  );
  await fc.assert(property, { numRuns: 3000 });
});
