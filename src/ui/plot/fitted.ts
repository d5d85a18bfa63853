const LETTER_WIDTH = 6.8;

/** About how wide a label is at the plots' usual text size, before scaling. */
export const labelWidth = (text: string) => text.length * LETTER_WIDTH;

/** Cuts a label short to fit a width, as SVG text has no ellipsis of its own. */
export function fitted(text: string, width: number): string {
  const letters = Math.max(2, Math.floor(width / LETTER_WIDTH));
  return text.length > letters ? `${text.slice(0, letters - 1)}…` : text;
}
