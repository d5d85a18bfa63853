import { instant, isCalendarTime } from '../time';
import { once } from './cache';
import { endTrimOf } from './engines';
import type { Span } from './events';
import type { Settings } from './scenario';

/** A time with no unit, for sums and bounds that name it once. */
export const bare = (ms: number) => instant(ms).replace(/\ss$/, '');

// Swedish writes dates as ISO does.
const isoDates = once(
  ({ zone = 'UTC' }: { zone?: string }) => new Intl.DateTimeFormat('sv', { timeZone: zone }),
);

/** `[60, 120)`, or `[60, 75]` where the engine's ends are inclusive. Dates are UTC; a calendar window's are local. */
export function boundsText(settings: Settings, { startMs, endMs }: Span): string {
  const { window: shape } = settings;
  if (shape.type === 'global') return 'all time';
  if (shape.type === 'calendar') {
    const day = isoDates(shape).format(startMs);
    return shape.unit === 'day' ? day : shape.unit === 'week' ? `week of ${day}` : day.slice(0, -3);
  }
  const trimMs = endTrimOf(settings);
  const [start, end] = [bare(startMs), bare(endMs - (trimMs ?? 0))];
  const sameDay = isCalendarTime(startMs) && start.slice(0, 11) === end.slice(0, 11);
  return `[${start}, ${sameDay ? end.slice(11) : end}${trimMs === undefined ? ')' : ']'}`;
}
