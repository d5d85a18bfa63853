import { tzOffset } from '@date-fns/tz/tzOffset';
import type { Shape } from '../model/settings';
import { timeWindow, type TimeWindow, type WindowAssigner } from './assigner';

export const DAY_MS = 86_400_000;

/** The day, week from Monday, or month that holds a time, by the clocks of a zone. */
function periodAt(timeMs: number, unit: 'day' | 'week' | 'month', zone: string): TimeWindow {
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
  return timeWindow(midnight(0, 0), unit === 'month' ? midnight(1, 0) : midnight(0, unit === 'week' ? 7 : 1));
}

export function calendarWindows({
  unit,
  zone = 'UTC',
}: Extract<Shape, { type: 'calendar' }>): WindowAssigner {
  // Asking a time zone is slow, so each answer is kept under the UTC day that asked.
  const known = new Map<number, TimeWindow[]>();
  return (timeMs) => {
    const utcDay = Math.floor(timeMs / DAY_MS);
    const spans = known.get(utcDay) ?? known.set(utcDay, []).get(utcDay)!;
    const found = spans.find(({ startMs, endMs }) => startMs <= timeMs && timeMs < endMs);
    return [found ?? spans[spans.push(periodAt(timeMs, unit, zone)) - 1]];
  };
}
