import { parse, type ParseError } from 'jsonc-parser';
import { InputError } from '../problem';
import { LIMITS } from './limits';

/** Spelt out, so that the pattern's engine can leap through the text. */
const LONG_RUN = new RegExp('[\\d.]'.repeat(17));
const HAS_LONG_NUMBER = /[:,[]\s*\d[\d.]{16}/;
const STRING_OR_LONG_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*")|(?<![\d.-])\d[\d.]{16,}(?:[eE][+-]?\d+)?/g;

/** A double cannot hold nanoseconds since 1970, so numbers of that length are read as text. */
const exact = (text: string) =>
  LONG_RUN.test(text) && HAS_LONG_NUMBER.test(text)
    ? text.replace(STRING_OR_LONG_NUMBER, (match, string?: string) => string ?? `"${match}"`)
    : text;

export const tooDeep = () =>
  new InputError(`The JSON nests more than ${LIMITS.nesting} levels deep. Export flatter records.`);

/** As much as can be made of JSON that may be cut short or hand-edited. */
export function parseLoosely(text: string, errors: ParseError[] = []): unknown {
  try {
    return parse(exact(text), errors, { allowTrailingComma: true });
  } catch {
    throw tooDeep();
  }
}

/** Undefined unless the text is strict JSON. */
export function parseStrictly(text: string): unknown {
  try {
    return JSON.parse(exact(text));
  } catch {
    return undefined;
  }
}

/** Also takes comments, trailing commas and Python's NaN. Undefined if the text is still not JSON. */
export function parseJson(text: string): unknown {
  const strict = parseStrictly(text);
  if (strict !== undefined || text.length > 1e6) return strict;
  const errors: ParseError[] = [];
  const value = parseLoosely(text.replace(/(": ?)(NaN|-?Infinity)\b/g, '$1null'), errors);
  return errors.length ? undefined : value;
}
