import Papa from 'papaparse';

/** What a spreadsheet would run as a formula. A plain negative number is left a number. */
const FORMULA = /^(?!-\d+(\.\d+)?$)[=+\-@\t\r]/;

/** CSV in which users' text stays text. */
export const csvOf = (columns: readonly string[], rows: readonly (readonly (string | number)[])[]) =>
  `${Papa.unparse([columns, ...rows], { escapeFormulae: FORMULA })}\r\n`;
