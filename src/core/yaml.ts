import { LineCounter, parseAllDocuments, type Document } from 'yaml';
import { InputError } from './problem';

/** A document's value, as JSON would give it. */
export function jsonOf(document: Document): unknown {
  try {
    return JSON.parse(JSON.stringify(document));
  } catch {
    throw new InputError(
      'An alias (*name) has no anchor, holds itself or repeats too much. Text that starts with * needs quotes.',
    );
  }
}

/** The value of each document in a file. */
export function documentsIn(text: string): unknown[] {
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(text, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) {
    const { line, col } = lineCounter.linePos(error.pos[0]);
    throw new InputError(`line ${line}, column ${col}: this is not YAML. ${error.message}.`);
  }
  const values = documents.map(jsonOf);
  // A marker at the end of a file starts a document with nothing in it.
  return values.length > 1 && values.at(-1) === null ? values.slice(0, -1) : values;
}
