import { parse, type ParseError } from 'jsonc-parser';
import { InputError } from '../problem';
import { LIMITS } from './limits';

const [NEWLINE, QUOTE, BACKSLASH] = [...'\n"\\'].map((mark) => mark.charCodeAt(0));
/** Spelt out, so that the pattern's engine can leap through the text. */
const LONG_NUMBER = new RegExp(String.raw`${'[\\d.]'.repeat(17)}[\d.]*(?:[eE][+-]?\d+)?`, 'g');

/** Where the string that starts here ends, or -1. One left open ends with its line, so that the damage stays there. */
export function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) return at + 1;
    if (code === NEWLINE) return at;
    if (code === BACKSLASH && text.charCodeAt(at + 1) !== NEWLINE) at++;
  }
  return -1;
}

/** A double cannot hold nanoseconds since 1970, so numbers of that length are read as text. */
function exact(text: string): string {
  let done = '';
  let copied = 0;
  let outside = 0;
  LONG_NUMBER.lastIndex = 0;
  for (let found; (found = LONG_NUMBER.exec(text));) {
    const { index } = found;
    while (outside >= 0 && outside < index)
      outside = text.charCodeAt(outside) === QUOTE ? endOfString(text, outside) : outside + 1;
    if (outside < 0) break;
    if (outside > index) LONG_NUMBER.lastIndex = outside;
    else if (text[index - 1] !== '-') {
      done += `${text.slice(copied, index)}"${found[0]}"`;
      copied = LONG_NUMBER.lastIndex;
    }
  }
  return done + text.slice(copied);
}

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
