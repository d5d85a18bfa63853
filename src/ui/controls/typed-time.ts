import { isCalendarTime, readTyped } from '../../core/time';
import type { Refusal } from './refusal';

export const UNIT_MS = { h: 3_600_000, min: 60_000, s: 1000, ms: 1 };
export type Unit = keyof typeof UNIT_MS;

const EXAMPLES = {
  h: 'hours, such as 5.5',
  min: 'minutes, such as 30',
  s: 'seconds, such as 58',
  ms: 'whole milliseconds, such as 250',
};

export const typedText = (ms: number, unit: Unit) =>
  isCalendarTime(ms) ? new Date(ms).toISOString() : String(ms / UNIT_MS[unit]);

/** Hands typed text on as milliseconds, or says why it is no time. */
export function acceptTyped(text: string, unit: Unit, accept: (ms: number) => Refusal): Refusal {
  const ms = readTyped(text, unit === 'min' ? 'm' : unit);
  if (ms !== undefined) return accept(ms);
  return `“${text.slice(0, 40)}” is not a time. Type ${EXAMPLES[unit]}, or add a unit, as in 2m.`;
}
