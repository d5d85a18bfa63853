const grouped = (value: number) => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

/** `1 sale`, `3,600 rows`. */
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${grouped(count)} ${count === 1 ? one : many}`;

/** A share from 0 to 1 as `97.5%`. It reads 0% or 100% only when it is exactly that. */
export function percent(share: number): string {
  const rounded = Math.round(share * 1000) / 10;
  if (rounded === 0 && share > 0) return '<0.1%';
  return rounded === 100 && share < 1 ? '>99.9%' : `${rounded}%`;
}

/** `a`, `a and b`, `a, b and c`. */
export const listed = (items: readonly string[], last = 'and') =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${last} ${items.at(-1)}`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Quotes a user's value in a message, cut short if it is long. */
export function quoted(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 42 ? `${text.slice(0, 40)}…"` : text;
}
