import { InputError } from '../../problem';
import { EACH, rowsOfColumns, type JsonLayout } from './json-layout';
import { LIMITS } from '../limits';
import { endOfString, parseJson, parseStrictly, tooDeep } from '../parse-json';
import { CHATTER, checkLength, CUT_SHORT, type Sink, type Splitter } from './splitter';

const [NEWLINE, SPACE, QUOTE, COMMA, COLON] = [...'\n ",:'].map((mark) => mark.charCodeAt(0));
const opens = (code: number) => code === 123 || code === 91;
const closes = (code: number) => code === 125 || code === 93;
/** Concatenated files each start with a byte-order mark. */
const BYTE_ORDER_MARK = 0xfeff;
const MORE = -1;

/**
 * Finds the records in JSON without ever holding all of it: JSON Lines, values one after another, a list,
 * or a list inside wrappers. It only matches brackets; each record is then parsed alone.
 */
export class JsonSplitter implements Splitter {
  readonly format = 'JSON';
  readonly columns;
  #rest = '';
  /** An unfinished record is scanned again only once its text has doubled, which keeps the work linear. */
  #wanted = 0;
  #line = 1;
  #indent = '';
  #atLineStart = true;
  #records = 0;
  /** From one record's last bracket to the next one's first name, such as `},{"id":`. */
  #seam = '';
  #lastEnd = 0;
  #wrongGuesses = 0;
  /** The member being read in each open wrapper; null in a list. */
  readonly #keys: (string | null)[] = [];
  #lastString = '';
  #wrapper = { line: 0, recordsBefore: 0 };

  constructor(
    private readonly layout: JsonLayout,
    private readonly sink: Sink,
  ) {
    this.columns = layout.columns;
  }

  push(text: string) {
    this.#rest += text;
    if (this.#rest.length < this.#wanted) return;
    this.#walk(false);
    const most = this.layout.isTrace ? LIMITS.traceLength : LIMITS.recordLength;
    checkLength(this.#rest.length, this.#line, most);
    this.#wanted = Math.min(2 * this.#rest.length, most + 1);
  }

  end() {
    this.#walk(true);
    if (!this.#rest && !this.#keys.length) return;
    if (!this.#keys.length && this.#records && !this.layout.isTrace)
      return this.sink.unreadable(this.#line, CUT_SHORT);
    const line = this.#line + this.#rest.split('\n').length - 1;
    throw new InputError(
      `The JSON is cut short: it ends at line ${line} with a bracket still open. Export or copy it again.`,
    );
  }

  #walk(last: boolean) {
    const text = this.#rest;
    let at = (this.#lastEnd = 0);
    while (at < text.length) {
      const code = text.charCodeAt(at);
      if (code <= SPACE || code === COMMA || code === BYTE_ORDER_MARK) {
        if (code === NEWLINE) {
          this.#line++;
          this.#indent = '';
          this.#atLineStart = true;
        } else if (this.#atLineStart) this.#indent += text[at];
        at++;
        continue;
      }
      const next = opens(code) && this.#isAtRecord() ? this.#record(text, at) : this.#between(text, at, last);
      if (next === MORE) break;
      this.#atLineStart = false;
      at = next;
    }
    this.#rest = text.slice(at);
  }

  #isAtRecord() {
    const { path } = this.layout;
    return (
      this.#keys.length === path.length &&
      path.every((key, depth) => key === EACH || key === this.#keys[depth])
    );
  }

  /** Steps over one token that is no part of a record. */
  #between(text: string, at: number, last: boolean): number {
    const keys = this.#keys;
    const code = text.charCodeAt(at);
    if (opens(code)) {
      if (!keys.length) this.#wrapper = { line: this.#line, recordsBefore: this.#records };
      if (keys.push(text[at] === '[' ? null : '') > LIMITS.nesting) throw tooDeep();
    } else if (!keys.length || text[at] === '/') {
      const lineEnd = text.indexOf('\n', at);
      if (lineEnd < 0 && !last) return MORE;
      const stray = text.slice(at, lineEnd < 0 ? undefined : lineEnd);
      if (!CHATTER.test(stray)) this.sink.unreadable(this.#line, 'this is not a JSON record');
      return at + stray.length;
    } else if (closes(code)) {
      keys.pop();
      const { line, recordsBefore } = this.#wrapper;
      if (!keys.length && recordsBefore && recordsBefore === this.#records)
        this.sink.unreadable(line, 'this has no records in the place where the first batch has them');
    } else if (code === COLON && keys.at(-1) !== null)
      keys[keys.length - 1] = String(parseStrictly(this.#lastString));
    else {
      const end =
        code === QUOTE
          ? endOfString(text, at)
          : at + Math.max(1, text.slice(at, at + 400).search(/[\s,[\]{}]|$/));
      if (end === MORE || (end === text.length && !last)) return MORE;
      this.#lastString = text.slice(at, end);
      if (this.layout.ofTimes) this.sink.record(parseStrictly(`[${this.#lastString}]`), this.#line);
      else if (keys.at(-1) === null && this.#isAtRecord())
        this.sink.unreadable(this.#line, 'this item is not a record');
      return end;
    }
    return at + 1;
  }

  #record(text: string, start: number): number {
    const line = this.#line;
    let end = this.#guessEnd(text, start);
    const guessed = closes(text.charCodeAt(end - 1)) ? text.slice(start, end) : '';
    let record = guessed ? parseStrictly(guessed) : undefined;
    if (record === undefined) {
      end = this.#endOfRecord(text, start);
      if (end === MORE) return MORE;
      record = parseJson(text.slice(start, end));
      this.#learnSeam(text, start, end);
    } else if (this.#seam) for (let at = 0; (at = guessed.indexOf('\n', at) + 1);) this.#line++;
    this.#lastEnd = end;
    const isFirst = this.#records++ === 0;
    if (record === undefined) this.sink.unreadable(line, 'this record is not valid JSON');
    else if (!isFirst) this.sink.record(record, line);
    else if (String(this.columns) !== (Array.isArray(record) && record.join()))
      for (const row of (!this.layout.isTrace && rowsOfColumns(record)) || [record])
        this.sink.record(row, line);
    return end;
  }

  /** Most records end with their line, or as the one before did. A guess that parses is right, and spares matching brackets. */
  #guessEnd(text: string, start: number): number {
    if (this.#seam) return text.indexOf(this.#seam, start) + 1;
    const end = this.#atLineStart ? text.indexOf('\n', start) : MORE;
    return text.charCodeAt(end - 1) === COMMA ? end - 1 : end;
  }

  /** After a wrong guess. Where records are too unlike for guessing to pay, it is given up. */
  #learnSeam(text: string, start: number, end: number) {
    const pays = ++this.#wrongGuesses < 10 + this.#records / 20;
    const seam = text.slice(this.#lastEnd - 1, start + 1 + text.slice(start, end).indexOf(':'));
    this.#seam = pays && this.#lastEnd && seam.length < 200 ? seam : '';
  }

  #endOfRecord(text: string, start: number): number {
    // A record that lacks its closing brace ends where the next one starts a line, equally indented.
    const nextRecord = this.#atLineStart && text[start] === '{' ? `\n${this.#indent}{` : '\n\0';
    let lines = 0;
    for (let at = start, depth = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) {
        at = endOfString(text, at) - 1;
        if (at < 0) break;
      } else if (opens(code)) {
        if (++depth > LIMITS.nesting) throw tooDeep();
      } else if (code === NEWLINE ? text.startsWith(nextRecord, at) : closes(code) && --depth === 0) {
        this.#line += lines;
        return code === NEWLINE ? at : at + 1;
      } else if (code === NEWLINE) lines++;
    }
    return MORE;
  }
}
