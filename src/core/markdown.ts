import type { Table } from './kind';

/** A user's text on one line, with nothing in it that Markdown would act on. */
export const markdownText = (text: string) =>
  text.replace(/\s*[\r\n]\s*/g, ' ').replace(/[\\`*_[\]<>|&~]/g, '\\$&');

export function markdownTable({ columns, rows }: Pick<Table, 'columns' | 'rows'>): string {
  const line = (cells: readonly (string | number)[]) =>
    `| ${cells.map((cell) => markdownText(String(cell))).join(' | ')} |`;
  return [line(columns), line(columns.map(() => '---')), ...rows.map(line)].join('\n');
}
