import { cutterOf, filled, WORDS, type Row } from './cells';
import { byLines, CHATTER, CUT_SHORT, type Sink, type Splitter } from './splitter';
import { holdsTime, type TableLayout } from './table-layout';

const MOST_LINES_IN_A_ROW = 1000;
const TOTAL = /^\s*((grand |sub-?)?totals?|sum|summe|gesamt\w*|totaal|totale|average|count)\b[^\d]{0,12}$/i;
const MAYBE_TOTAL = /total|totaal|\b(sum|summe|gesamt\w*|average|count)\b/i;
const FOOTER = /^(exported|generated|printed|downloaded|extracted|report date|as of)\b/i;

/** CSV and its relatives. Papa Parse cuts the cells; this tracks line numbers, and keeps a bad quote from spoiling later rows. */
export function tableSplitter(
  { separator, columns, firstLine, timeColumn }: TableLayout,
  sink: Sink,
): Splitter {
  const cutter = cutterOf(separator);
  const isLog = separator === WORDS && !columns;
  const empty = new RegExp(`^[\\s"${separator}]*$`);
  let before: string[] = [];
  let lastLine = 0;

  /** A spreadsheet may have added up the times as well, which leaves a number unlike the one before. */
  function isTotals(cells: string[]) {
    if (!cells.some((cell) => TOTAL.test(cell))) return false;
    const time = cells[timeColumn] ?? '';
    return /\d/.test(time) ? +time > 1.9 * +before[timeColumn] && holdsTime(before[timeColumn]) : true;
  }

  function take(cells: string[], text: string, line: number, isUnended: boolean) {
    const width = columns?.length ?? before.length;
    if (columns && cells[timeColumn]?.trim() === columns[timeColumn] && cells[0].trim() === columns[0])
      return;
    if (MAYBE_TOTAL.test(text) && isTotals(cells))
      return sink.note(`Line ${line} holds totals, and is left out.`);
    if (
      FOOTER.test(cells[0]) &&
      (filled(cells).length < filled(before).length || line > lastLine + 1) &&
      before.length
    )
      return sink.note(`Line ${line} tells of the export, and is left out.`);
    if (isUnended && !isLog && cells.length < Math.min(width, before.length))
      return sink.unreadable(line, CUT_SHORT);
    if (columns && cells.length > width && cells.slice(width).some((cell) => cell.trim()))
      return sink.unreadable(
        line,
        `this row has ${cells.length} cells and the header ${width}: a separator in a cell needs quotes`,
      );
    sink.record((before = cells), (lastLine = line));
  }

  const reader = byLines((lines, startLine, last) => {
    const sound = cutter.rows(lines);
    for (let index = Math.max(0, firstLine - startLine); index < lines.length; index++) {
      const text = lines[index];
      let row: Row = sound ? { cells: sound[index] } : cutter.row(text);
      // A row may well begin as a comment does, with "# 1001".
      if (
        empty.test(text) ||
        (CHATTER.test(text) && !(row.cells.length === columns?.length && holdsTime(row.cells[timeColumn])))
      )
        continue;
      let end = index;
      while (row.open && ++end < Math.min(lines.length, index + MOST_LINES_IN_A_ROW))
        if (lines[end].includes('"')) row = cutter.row(lines.slice(index, end + 1).join('\n'));
      if (row.open && end === lines.length && !last) return index;
      const isUnended = last && index === lines.length - 1;
      if (row.open || row.broken) {
        sink.unreadable(
          startLine + index,
          isUnended ? CUT_SHORT : 'a quote in this row is not closed where its cell ends',
        );
      } else {
        take(row.cells, text, startLine + index, isUnended);
        index = end;
      }
    }
    return lines.length;
  });
  const format =
    { '\t': 'TSV', ',': 'CSV', ';': 'CSV with semicolons' }[separator] ?? (isLog ? 'a log' : 'a text table');
  return { format, columns, commaIsUsual: separator === ';', ...reader };
}
