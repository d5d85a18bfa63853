import { greatest, mode, range } from 'd3-array';
import { cutterOf, filled, LINED_UP, WORDS } from './cells';
import { eachLeaf, wordsOf } from '../fields/fields';
import { NAMES } from '../fields/names';
import { isClock } from '../times/spellings';
import { CHATTER } from './splitter';
import { isBareDate, isTime } from '../times/times';

/** In order of preference. */
const SEPARATORS = ['\t', ';', ',', '|', '│', LINED_UP, WORDS, ' '];
/** Java's and Python's logs put a comma before the milliseconds. */
const STARTS_AS_A_LOG = /^[^,\n]*\d:\d\d:\d\d,\d{3}[ \]]/;
const LINES = 120;

export interface TableLayout {
  separator: string;
  columns?: string[];
  /** The number of the first line after the header. */
  firstLine: number;
  /** A column that holds times, if one was found. */
  timeColumn: number;
}

export function holdsTime(cell = ''): boolean {
  const text = cell.trim();
  if (!/\d/.test(text)) return false;
  let found = isTime(text) || isClock(text) || isBareDate(text);
  if (!found && /^(\{|e[wy])/.test(text)) eachLeaf([text], (_, value) => (found ||= isTime(value)));
  return found;
}

const isNumber = (cell = '') => /^\s*-?\d[\d.,]*(e\+?\d+|m?s)?\s*$/i.test(cell);

const namesTime = (cells: string[]) =>
  cells.some((cell) => cell.length < 40 && NAMES.time.test(wordsOf(cell)) && !/\d{4}/.test(cell));

/**
 * R starts each row with its name, and gives those names no heading. A stray separator makes a row too wide as
 * well, but it comes from a writer that uses no quotes, and leaves the time under its own heading.
 */
function hasRowNames(header: string[], rows: string[][], timeColumn: number, isQuoted: boolean) {
  return (
    rows.filter(({ length }) => length === header.length + 1).length > 0.9 * rows.length &&
    rows.some((cells) => cells.at(-1)!.trim()) &&
    new Set(rows.map(([name]) => name)).size === rows.length &&
    !holdsTime(rows[0][0]) &&
    (isQuoted || namesTime([header[timeColumn - 1] ?? '']))
  );
}

function tableOf(lines: string[], separator: string) {
  const cut = cutterOf(separator).row;
  const rows = lines
    .map((text, index) => ({
      line: index + 1,
      cells: CHATTER.test(text) && text[0] !== '#' ? [] : cut(text).cells,
    }))
    .filter(({ cells }) => filled(cells).length);
  const width = rows.length && mode(rows.toReversed(), ({ cells }) => cells.length);
  const countIn = (test: typeof holdsTime) => (column: number) =>
    rows.filter(({ cells }) => test(cells[column])).length;
  const columns = range(Math.min(Number(width), 300));
  const test = columns.some((column) => 3 * countIn(holdsTime)(column) >= rows.length) ? holdsTime : isNumber;
  const timeColumn = greatest(columns, countIn(test)) ?? 0;
  const timed = countIn(test)(timeColumn);
  // A log's messages differ in length, so words are cut at every space only where a header asks for that.
  const isRegular = ({ cells }: (typeof rows)[0]) =>
    separator === WORDS && test(rows[0].cells[timeColumn]) ? true : cells.length === width;
  const regular = rows.filter(isRegular).length;
  // A space cuts a date from its time, so it wins only where nothing else finds a table.
  const score =
    (test === holdsTime ? 1000 : 1) * timed * (separator === ' ' || separator === WORDS ? 0.5 : 1) +
    (+width > 1 ? regular : 0) / LINES;
  return { separator, rows, timeColumn, score, isData: (cells: string[]) => test(cells[timeColumn]) };
}

/** The separator and the header, under any title, export details or group names. */
export function tableLayoutOf(head: string, known?: string): TableLayout {
  const lines = head.split('\n', LINES);
  const declared = known ?? /^"?sep=([;,|\t])/i.exec(head)?.[1];
  const isPossible = (mark: string) =>
    mark === ',' ? !STARTS_AS_A_LOG.test(head) : head.includes(mark === WORDS ? ' ' : mark);
  const tables = (declared ? [declared] : SEPARATORS.filter(isPossible)).map((mark) => tableOf(lines, mark));
  const { separator, rows, timeColumn, isData } = greatest(tables, ({ score }) => score)!;

  const data = rows.filter(({ cells }) => isData(cells));
  const usual = data.length ? +mode(data.toReversed(), ({ cells }) => filled(cells).length) : Infinity;
  // Export details can hold a date too, but have fewer cells than the rows, or a header below them.
  const start = rows.findIndex(({ cells }, index) => {
    const next = rows[index + 1]?.cells;
    const isHeaded = rows
      .slice(0, index)
      .some((row) => namesTime([row.cells[timeColumn] ?? '']) && filled(row.cells).length >= usual);
    const isDetail =
      next && !isData(next) && !isHeaded && (namesTime(next) || (usual > 2 && filled(cells).length <= 2));
    return (
      isData(cells) &&
      !isDetail &&
      (filled(cells).length >= usual || !next || (isData(next) && filled(cells).length > 2))
    );
  });
  const above = (start < 0 ? rows : rows.slice(0, start)).filter(
    ({ cells }) => !isData(cells) && !cells.some(holdsTime),
  );
  const header = greatest(above, ({ cells }) => new Set(filled(cells)).size + (namesTime(cells) ? 1.5 : 0));
  const isQuoted = !!data.length && lines[data[0].line - 1].startsWith('"');
  const cells = data.map((row) => row.cells);
  const names =
    header && hasRowNames(header.cells, cells, timeColumn, isQuoted)
      ? ['row', ...header.cells]
      : header?.cells;
  const isHeader = header && names && (start < 0 || 2 * filled(names).length > usual);
  return {
    separator,
    columns: isHeader ? names.map((cell) => cell.replace(/^# /, '').trim()) : undefined,
    firstLine: isHeader ? header.line + 1 : 1,
    timeColumn,
  };
}
