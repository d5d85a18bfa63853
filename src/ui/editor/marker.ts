/** A message on a line (from 1), or on a range of offsets in the text. */
export type Marker = { message: string } & (
  { line: number; column?: number } | { start: number; end: number }
);

export type EditorLanguage = 'typescript' | 'python' | 'json';
