import { tzOffset } from '@date-fns/tz/tzOffset';
import { InputError } from '../../problem';
import { quoted } from '../../schema';

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** Hours east of UTC, for the abbreviations that mean one thing. CST, IST and BST each mean several. */
// prettier-ignore
const ABBREVIATIONS = new Map(Object.entries({
  z: 0, ut: 0, utc: 0, gmt: 0, wet: 0, west: 1, cet: 1, mez: 1, cest: 2, mesz: 2, eet: 2, eest: 3, msk: 3,
  sgt: 8, hkt: 8, jst: 9, kst: 9, aest: 10, aedt: 11, nzst: 12, nzdt: 13,
  edt: -4, est: -5, cdt: -5, mdt: -6, mst: -7, pdt: -7, pst: -8,
}));
export const ZONE_NAMES = [...ABBREVIATIONS.keys(), 'cst', 'ist', 'bst'].map((name) => name.toUpperCase());
const OFFSET = /^(?:utc|gmt|z)? ?([+−-])([01]?\d)(?::?([0-5]\d))?(?::00)?(?:$|[ [(])/i;

/** Turns what a wall clock read, as if in UTC, into the instant. */
export type Zone = (wallMs: number) => number;

function namedZone(name: string): Zone | undefined {
  try {
    new Intl.DateTimeFormat('en', { timeZone: name });
  } catch {
    return undefined;
  }
  const known = new Map<number, number>();
  const offsetAt = (ms: number) => {
    const quarter = Math.floor(ms / (HOUR_MS / 4));
    if (!known.has(quarter)) known.set(quarter, Math.round(tzOffset(name, new Date(ms)) * 60_000));
    return known.get(quarter)!;
  };
  let lastMs = -Infinity;
  return (wallMs) => {
    const [earlyMs, lateMs] = [wallMs - offsetAt(wallMs - DAY_MS), wallMs - offsetAt(wallMs + DAY_MS)];
    const fits = (ms: number) => ms + offsetAt(ms) === wallMs;
    // When clocks go back an hour comes twice, and the reading nearer the row before is meant.
    const isNearer = Math.abs(lateMs - lastMs) < Math.abs(earlyMs - lastMs);
    return (lastMs = fits(lateMs) && (isNearer || !fits(earlyMs)) ? lateMs : earlyMs);
  };
}

/** Reads `+05:30`, `GMT+1`, `CEST` or `Europe/Berlin`. */
export function zoneOf(text: string): Zone | undefined {
  const [, sign, hours, minutes = 0] = OFFSET.exec(text) ?? [];
  const east = sign
    ? (sign === '+' ? 1 : -1) * (+hours + +minutes / 60)
    : ABBREVIATIONS.get(text.toLowerCase());
  if (east !== undefined) return (wallMs) => wallMs - Math.round(east * HOUR_MS);
  return text.includes('/') ? namedZone(text.replace(/^\[|\]$/g, '')) : undefined;
}

export function chosenZone(text: string): Zone {
  const zone = zoneOf(text.trim());
  if (zone) return zone;
  throw new InputError(`${quoted(text)} is not a time zone. Write one such as Europe/Berlin, UTC or +05:30.`);
}
