import { parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { isBinary } from './decoder';
import { isObject } from './json';
import { InputError } from './problem';
import { counted } from './words';

export const MOST_SCENARIO_BYTES = 250_000_000;

/** One scenario of a file. */
export interface Entry {
  scenario: unknown;
  name?: string;
  /** Its line, in a file of several. */
  line?: number;
  /** What a recorded case or a contract's test says the result must be. */
  expect?: unknown;
  /** Whether it is one of an exported contract's tests, rather than the design itself. */
  test?: boolean;
}

export function refuseOversized(bytes: number) {
  if (bytes > MOST_SCENARIO_BYTES) {
    throw new InputError(
      `It has ${counted(bytes, 'byte')}; a scenario file may have ${MOST_SCENARIO_BYTES / 1e6} MB.`,
    );
  }
}

/** JSON.parse gives no place that can be relied on, so a second parser is asked for it. */
function syntaxError(text: string, firstLine: number): InputError {
  const errors: ParseError[] = [];
  try {
    parseTree(text, errors, { disallowComments: true });
  } catch {
    return new InputError('This is nested too deeply to be a scenario.');
  }
  const { offset, error } = errors[0];
  const lines = text.slice(0, offset).split('\n');
  const fault = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  return new InputError(
    `line ${firstLine + lines.length - 1}, column ${lines.at(-1)!.length + 1}: this is not JSON (${fault}). ` +
      'Look for a missing quote or bracket, or a stray comma.',
  );
}

function attempt(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function parseJson(text: string, firstLine = 1): unknown {
  const value = attempt(text);
  if (value === undefined) throw syntaxError(text, firstLine);
  return value;
}

function entriesOf(value: unknown, line?: number): Entry[] {
  if (Array.isArray(value) && isObject(value[0])) return value.flatMap((item) => entriesOf(item, line));
  if (!isObject(value) || !('scenario' in value)) return [{ scenario: value, line }];
  const name = typeof value.name === 'string' ? value.name : undefined;
  const tests = Array.isArray(value.tests) ? value.tests.flatMap((test) => entriesOf(test, line)) : [];
  return [
    { scenario: value.scenario, name, line, expect: value.expect },
    ...tests.map((test) => ({ ...test, test: true })),
  ];
}

/** After any comments: a document's marker, a list's dash, or a bare name and its colon. */
const STARTS_AS_YAML = /^(?:\s|#.*\n)*(?:---|- |["']?\w+["']?:\s)/;

/** Reads one scenario, an exported contract with its tests, or several scenarios or cases, as JSON or YAML. */
export async function readScenarios(written: string): Promise<Entry[]> {
  // What is copied from a README or a chat may bring its code fence.
  const text = written.replace(/\r\n?/g, '\n').replace(/^```\w*$/gm, '');
  if (text.trim() === '')
    throw new InputError('It is empty. A scenario is a JSON object with "version" and "kind".');
  if (isBinary(text)) throw new InputError('It is binary, not text. A scenario is JSON or YAML.');
  if (STARTS_AS_YAML.test(text.slice(0, 10_000)))
    return (await import('./yaml')).documentsIn(text).flatMap((document) => entriesOf(document));
  const whole = attempt(text);
  if (whole !== undefined) return entriesOf(whole);

  const lines = text.split('\n');
  if (attempt(lines.find((line) => line.trim())!) === undefined) throw syntaxError(text, 1);
  return lines.flatMap((line, index) =>
    line.trim() ? entriesOf(parseJson(line, index + 1), index + 1) : [],
  );
}
