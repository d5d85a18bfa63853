import { greatest } from 'd3-array';
import { createScanner } from 'jsonc-parser';
import { isObject, valueAt } from '../../json';
import { eachLeaf, wordsOf } from '../fields/fields';
import { LIMITS } from '../limits';
import { NAMES } from '../fields/names';
import { parseLoosely, tooDeep } from '../parse-json';
import { holdsTraces } from '../traces/spans';
import { isTime } from '../times/times';

/** In a path, every item of a list or member of an object. */
export const EACH = null;
export type RecordPath = (string | typeof EACH)[];

export interface JsonLayout {
  /** From each top-level value to its records. */
  path: RecordPath;
  columns?: string[];
  isTrace?: boolean;
  /** The file is a plain list of times. */
  ofTimes?: boolean;
}

const BATCH = /^(records|events|messages|batch|log ?events|log ?records)$/i;
const MOST_WRAPPERS = 8;

function hasTime(record: unknown) {
  let found = false;
  eachLeaf(record, (keys, value) => {
    const words = wordsOf(keys.at(-1)!);
    const isSmall = typeof value === 'number' && /^(event )?(time|ts|timestamp)\b/.test(words);
    found ||= isSmall || (!NAMES.notTime.test(words) && isTime(value));
  });
  return found;
}

interface Found {
  path: RecordPath;
  count: number;
}

/** The longest list of timed records under a value. `alone` says that no others like the value follow. */
function recordsIn(value: unknown, alone: boolean, depth = 0): Found | undefined {
  if (typeof value !== 'object' || !value || depth > MOST_WRAPPERS) return undefined;
  const under = (key: string | typeof EACH, found?: Found, times = 1) =>
    found && { path: [key, ...found.path], count: found.count * times };
  const members = Object.values(value).slice(0, 20);
  if (Array.isArray(value)) {
    const inner = members
      .map((item) => recordsIn(item, value.length === 1 && alone, depth + 1))
      .find(Boolean);
    const itself = members.some(hasTime) ? { path: [], count: 1 } : undefined;
    return under(EACH, inner ?? itself, value.length);
  }
  const lists = Object.entries(value)
    .slice(0, LIMITS.fields)
    .flatMap(([key, member]) => under(key, recordsIn(member, alone, depth + 1)) ?? []);
  const longest = greatest(lists, ({ count }) => count);
  // An order with its own time and a list of timed items is one event; an export with its date is a wrapper.
  const isBatch = longest?.path.some((key) => BATCH.test(key ?? ''));
  if (longest && (isBatch || !hasTime(value) || alone)) {
    const isGrouped =
      lists.length > 1 && members.every((member) => Array.isArray(member) && member.some(hasTime));
    const shapes = new Set(members.map((member) => String(Object.keys(valueAt(member, [0]) ?? 0))));
    return isGrouped && shapes.size === 1 ? { ...longest, path: [EACH, ...longest.path.slice(1)] } : longest;
  }
  const isById =
    alone && members.length > 2 && members.every((member) => isObject(member) && hasTime(member));
  return isById ? { path: [EACH], count: Object.keys(value).length } : undefined;
}

/** The names that a query result gives for rows that are lists. */
function columnsIn(root: unknown, path: RecordPath) {
  const holder = valueAt(
    root,
    path.slice(0, -2).map((key) => key ?? 0),
  );
  const lists = [['columns'], ['meta'], ['fields'], ['header'], ['headers'], ['schema', 'fields']];
  const names = lists.map((at) => valueAt(holder, at)).find(Array.isArray);
  const firstRow = valueAt(
    root,
    path.map((key) => key ?? 0),
  );
  if (names) return names.map((name) => String(valueAt(name, ['name']) ?? name));
  return Array.isArray(firstRow) && !hasTime(firstRow) ? firstRow.map(String) : undefined;
}

/** Whether another value follows the first. */
function isFollowed(text: string): boolean {
  const scanner = createScanner(text, true);
  for (let depth = 0; scanner.getPosition() < text.length;) {
    scanner.scan();
    const first = text[scanner.getTokenOffset()];
    if (first === '{' || first === '[') depth++;
    if (depth > LIMITS.nesting) throw tooDeep();
    if ((first === '}' || first === ']') && --depth === 0)
      return /[[{]/.test(text.slice(scanner.getPosition()));
  }
  return false;
}

/** Where the records are, judged from the start of a file. */
export function jsonLayoutOf(head: string): JsonLayout {
  const text = head.slice(head.search(/^[ \t]*[[{]/m));
  // A damaged first line must not make the lines after it look like its members.
  const [opening, second = ''] = text.trimStart().split('\n', 2);
  if (opening[0] === '{' && second[0] === '{' && !/([[{]|[\]}],?)$/.test(opening.trimEnd()))
    return { path: [] };
  const alone = !isFollowed(text);
  const first = parseLoosely(text);
  if (holdsTraces(first, text)) return { path: [], isTrace: true };
  const path =
    recordsIn(first, alone)?.path ?? (Array.isArray(first) && (alone || !first.length) ? [EACH] : []);
  return { path, columns: columnsIn(first, path), ofTimes: alone && isTime(valueAt(first, [0])) };
}

/** The rows of a table that is saved column by column, as pandas does by default. */
export function rowsOfColumns(table: unknown): object[] | undefined {
  if (!isObject(table)) return undefined;
  const columns = Object.entries(table);
  const rowsOf = (column: unknown) => (typeof column === 'object' && column ? Object.keys(column) : []);
  const rows = rowsOf(columns[0]?.[1]);
  if (rows[0] !== '0' || columns.some(([, column]) => rowsOf(column).length !== rows.length))
    return undefined;
  return rows.map((row) =>
    Object.fromEntries(columns.map(([name, column]) => [name, valueAt(column, [row])])),
  );
}
