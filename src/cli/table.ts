import type { Table } from '../core/kind';

/** A label from a file must not move the cursor or recolour the terminal. */
export const printable = (text: string) =>
  text.replaceAll('\u00a0', ' ').replace(/\p{Cc}/gu, (control) => encodeURIComponent(control));

const isFigure = (cell: string) => /^([−-]?[\d.,]+ ?(%|ms|s)?)?$/.test(cell);

export function tableText({ title, columns, rows, note }: Table): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const layouts = columns.map((heading, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, row[column].length), heading.length),
    right: cells.every((row) => isFigure(row[column])),
  }));
  const line = (row: string[]) =>
    `  ${layouts.map(({ width, right }, column) => row[column][right ? 'padStart' : 'padEnd'](width)).join('  ')}`.trimEnd();

  const rule = layouts.map(({ width }, column) =>
    '─'.repeat(column === columns.length - 1 ? Math.min(width, 40) : width),
  );
  const body = cells.length > 0 ? [columns, rule, ...cells].map(line) : ['  none'];
  return [printable(title), ...body, ...(note ? [`  ${printable(note)}`] : [])].join('\n');
}
