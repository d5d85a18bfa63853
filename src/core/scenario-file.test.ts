import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from './problem';
import { readScenarios } from './scenario-file';

const scenario = { version: 1, kind: 'budget' };
const line = JSON.stringify(scenario);

it('reads one scenario spread over lines', () => {
  expect(readScenarios(JSON.stringify(scenario, null, 2))).toEqual([{ scenario }]);
});

it('reads JSON Lines of scenarios and cases, past empty lines', () => {
  expect(readScenarios(`\r\n${line}\r\n\r\n{"name":"b","scenario":${line},"expect":{}}\r\n`)).toEqual([
    { scenario, line: 2 },
    { scenario, line: 4, name: 'b', expect: {} },
  ]);
});

it('reads a contract as its design, then its tests', () => {
  const entries = readScenarios(JSON.stringify({ scenario, tests: [{ name: 't', scenario, expect: {} }] }));
  expect(entries.map(({ test }) => test)).toEqual([undefined, true]);
});

it.each([
  [' \n', 'It is empty'],
  ['{\n  "version": 1\n  "kind": "budget"\n}', 'line 3, column 3: this is not JSON (comma expected)'],
  [`${line}\n${line.slice(0, -1)}`, 'line 2, column 29: this is not JSON (close brace expected)'],
  ['['.repeat(200_000), 'nested too deeply'],
])('says what is wrong with bad file %#', (text, message) =>
  expect(() => readScenarios(text)).toThrow(message),
);

it('gives any text either scenarios or a message', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'{}[]",:1e-\\/ \n\0\ufeff', '"scenario"') }), (text) => {
      try {
        expect(readScenarios(text).length).toBeGreaterThan(0);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { numRuns: 3000 },
  );
});
