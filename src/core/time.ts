import parseDuration from 'parse-duration';

/** About 10,000 years either side of 1970: sums of a few such values stay exact and printable. */
export const MAX_TIME_MS = 250_000_000_000_000;

const DURATION = /^-?(\d{1,18}(\.\d{1,9})? ?(ms|s|m|h|d) ?){1,5}$/;
const INSTANT = /^\d{4}-\d\d-\d\dT([01]\d|2[0-3]):\d\d:\d\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):\d\d)$/;

/** Reads `58s`, `1.5m` or `1m30s` as whole milliseconds. */
export function readDuration(text: string): number | undefined {
  if (!DURATION.test(text)) return undefined;
  const ms = parseDuration(text) ?? NaN;
  const whole = Math.round(ms);
  // `1.1s` is 1100.0000000000002 in floating point; `0.5ms` really is a fraction.
  return Math.abs(ms - whole) < 1e-3 && Math.abs(whole) <= MAX_TIME_MS ? whole + 0 : undefined;
}

function readInstant(text: string): number | undefined {
  const ms = INSTANT.test(text) ? Date.parse(text) : NaN;
  const day = Number(text.slice(8, 10));
  // `Date.parse` takes 30 February for a day in March.
  return Number.isNaN(ms) || (day > 28 && new Date(text.slice(0, 10)).getUTCDate() !== day) ? undefined : ms;
}

/** Reads a duration since the epoch, or an ISO instant with its zone. */
export function readTime(text: string): number | undefined {
  return readDuration(text) ?? readInstant(text);
}

/** Reads what a person types in a field, where a bare number is in the field's own unit. */
export function readTyped(text: string, unit: 'h' | 'm' | 's' | 'ms' = 's'): number | undefined {
  const typed = text.trim().replace('−', '-');
  return readTime(typed) ?? readDuration(typed.toLowerCase()) ?? readDuration(typed + unit);
}

/** Writes milliseconds as a scenario holds them. */
export function writeDuration(ms: number): string {
  return ms % 1000 === 0 ? `${ms / 1000}s` : `${ms}ms`;
}

const NO_BREAK = '\u00a0';
const signed = (value: number) => String(value).replace('-', '−');

/** `58 s`, `0.25 s`: for event time, where sums such as 120 + 5 = 125 s must share a unit. */
export const seconds = (ms: number) => `${signed(ms / 1000)}${NO_BREAK}s`;

/** `2940 ms`: for budgets and latencies. */
export const millis = (ms: number) => `${signed(Math.round(ms * 10) / 10)}${NO_BREAK}ms`;

const LARGE_UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
] as const;

/** A length of time in the unit that people would say it in: `250 ms`, `90 s`, `5 min`, `23 h`. */
export function spoken(ms: number): string {
  if (ms !== 0 && Math.abs(ms) < 1000) return millis(ms);
  const unit = Math.abs(ms) >= 300_000 && LARGE_UNITS.find(([, size]) => ms % size === 0);
  return unit ? `${signed(ms / unit[1])}${NO_BREAK}${unit[0]}` : seconds(ms);
}

/** Times from 1973 on are dates; smaller ones are seconds on a lesson's own clock. */
export const isCalendarTime = (ms: number) => Math.abs(ms) >= 1e11;

/** An event time: `58 s`, or `2026-03-14 10:00:58` in UTC. */
export function instant(ms: number): string {
  if (!Number.isFinite(ms)) return ms < 0 ? '−∞' : '∞';
  if (!isCalendarTime(ms)) return seconds(ms);
  return new Date(ms)
    .toISOString()
    .replace('T', ' ')
    .replace(/(\.000)?Z$/, '');
}
