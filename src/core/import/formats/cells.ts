import Papa from 'papaparse';
import { ZONE_NAMES } from '../times/zones';

/** Stands for columns that are lined up with two spaces or more. */
export const LINED_UP = '  ';
/** Stands for a log's words: any spaces, except those inside quotes, brackets or a time. */
export const WORDS = String.raw`\s`;

const DATE = String.raw`\d{1,4}[-/.]\w{1,3}[-/.]\d{1,4}`;
const CLOCK = String.raw`\d\d?:\d\d?(?::\d\d?(?:[.,:]\d+)?)?(?: ?[AP]M)?`;
const ZONE = String.raw`[+-](?:0\d|1[0-4]):?(?:00|30|45)|${ZONE_NAMES.join('|')}`;
const WORD = new RegExp(
  String.raw`(?:${DATE}[ T]${CLOCK}(?: ?(?:${ZONE}))?|\[[^[\]]*\]|"[^"]*")(?!\S)|\S+`,
  'g',
);

export interface Row {
  cells: string[];
  /** A quoted cell runs on past the text. */
  open?: boolean;
  /** Its quotes are misplaced. */
  broken?: boolean;
}

export const filled = (cells: string[]) => cells.filter((cell) => cell.trim());

/** Cuts text into cells. */
export function cutterOf(separator: string) {
  const parser = new Papa.Parser({ delimiter: separator, newline: '\n' });
  const parse = (text: string) => parser.parse(text, 0, false) as Papa.ParseResult<string[]>;
  const padded = new RegExp(`(^|[${separator}]) +"(?![${separator}]|$)`, 'gm');
  const tight = (text: string) => (text.includes(' "') ? text.replace(padded, '$1"') : text);
  const isSpaced = separator === LINED_UP || separator === WORDS;
  return {
    row(text: string): Row {
      if (isSpaced)
        return { cells: separator === WORDS ? (text.match(WORD) ?? ['']) : text.trim().split(/ {2,}/) };
      if (!text.includes('"')) return { cells: text.split(separator) };
      const { data, errors } = parse(tight(text).replace(/" +$/, '"'));
      const broken = errors.some(({ code }) => code === 'InvalidQuotes');
      return { cells: data[0], broken, open: errors.length > 0 && !broken };
    },
    /** Many lines in one call, which is far quicker where there are quotes. Undefined unless each is a sound row. */
    rows(lines: string[]): string[][] | undefined {
      if (isSpaced || !lines.at(-1)?.includes('"')) return undefined;
      const { data, errors } = parse(tight(lines.join('\n')));
      return errors.length || data.length !== lines.length ? undefined : data;
    },
  };
}
