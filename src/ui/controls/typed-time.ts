import { isCalendarTime, readTyped } from '../../core/time';
import type { Refusal } from './refusal';

export type Unit = 's' | 'ms';
export const UNIT_MS = { s: 1000, ms: 1 };

export const typedText = (ms: number, unit: Unit) =>
  isCalendarTime(ms) ? new Date(ms).toISOString() : String(ms / UNIT_MS[unit]);

/** Hands typed text on as milliseconds, or says why it is no time. */
export function acceptTyped(text: string, unit: Unit, accept: (ms: number) => Refusal): Refusal {
  const ms = readTyped(text, unit);
  if (ms !== undefined) return accept(ms);
  const example = unit === 's' ? 'seconds, such as 58' : 'whole milliseconds, such as 250';
  return `“${text.slice(0, 40)}” is not a time. Type ${example}, or add a unit, as in 2m.`;
}
