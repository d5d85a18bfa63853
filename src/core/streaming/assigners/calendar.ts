import { tzOffset } from '@date-fns/tz/tzOffset';
import type { Span } from '../model/events';

export const DAY_MS = 86_400_000;

/** The day, week from Monday, or month that holds a time, by the clocks of a zone. */
export function periodAt(timeMs: number, unit: 'day' | 'week' | 'month', zone: string): Span {
  const aheadAt = (ms: number) => Math.round(tzOffset(zone, new Date(ms)) * 60) * 1000;
  const local = new Date(timeMs + aheadAt(timeMs));
  local.setUTCHours(0, 0, 0, 0);
  const day = unit === 'month' ? 1 : local.getUTCDate() - (unit === 'week' ? (local.getUTCDay() + 6) % 7 : 0);

  // A midnight that the clocks skip or repeat is read by the offset from before they changed.
  function midnight(months: number, days: number) {
    const wallMs = new Date(local).setUTCMonth(local.getUTCMonth() + months, day + days);
    const readings = [-DAY_MS, DAY_MS].map((awayMs) => wallMs - aheadAt(wallMs + awayMs));
    return readings.find((ms) => ms + aheadAt(ms) === wallMs) ?? readings[0];
  }
  return {
    startMs: midnight(0, 0),
    endMs: unit === 'month' ? midnight(1, 0) : midnight(0, unit === 'week' ? 7 : 1),
  };
}
