import { instant, isCalendarTime } from '../../core/time';

export type Domain = readonly [number, number];

const DAY_MS = 86_400_000;
const ROUND_SECONDS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10_800, 21_600, 43_200,
];

/** The shortest round duration of at least `leastMs`. */
export function roundDuration(leastMs: number): number {
  const decimal = (unitMs: number) => {
    const power = unitMs * 10 ** Math.max(0, Math.floor(Math.log10(leastMs / unitMs)));
    return power * [1, 2, 5, 10].find((times) => power * times >= leastMs)!;
  };
  if (leastMs <= 500) return decimal(1);
  return (ROUND_SECONDS.find((seconds) => seconds * 1000 >= leastMs) ?? 0) * 1000 || decimal(DAY_MS);
}

/** `14 Mar`, in UTC. */
export const dayOf = (ms: number) => new Date(ms).toUTCString().slice(5, 11).replace(/^0/, '');

/** `58 s`, or `14 Mar 10:00:58` for a date. */
export const shortTime = (ms: number) =>
  Number.isFinite(ms) && isCalendarTime(ms)
    ? `${dayOf(ms)} ${instant(ms).split(' ')[1].replace(/:00$/, '')}`
    : instant(ms);

/** Up to `most` ticks, on the edges of windows `gridMs` long where that is possible, and their words. */
export function timeTicks([startMs, endMs]: Domain, most: number, gridMs = 0) {
  const leastMs = (endMs - startMs) / Math.max(1, most);
  let everyMs = roundDuration(leastMs);
  if (gridMs % everyMs && everyMs % gridMs)
    everyMs = gridMs > 2 * leastMs ? roundDuration(everyMs + 1) : Math.ceil(leastMs / gridMs) * gridMs;
  const ticks: number[] = [];
  for (let ms = Math.ceil(startMs / everyMs) * everyMs; ms <= endMs; ms += everyMs) ticks.push(ms);
  const dated = isCalendarTime(startMs) || isCalendarTime(endMs);
  function format(ms: number) {
    if (!dated) return `${String(ms / 1000).replace('-', '−')}${ms === ticks.at(-1) ? ' s' : ''}`;
    const [day, clock] = new Date(ms).toISOString().slice(0, -1).split('T');
    if (everyMs >= DAY_MS) return everyMs > 10 * DAY_MS ? day : dayOf(ms);
    if (everyMs < 1000) return clock.slice(3);
    return everyMs < 60_000 ? clock.slice(0, 8) : `${dayOf(ms)} ${clock.slice(0, 5)}`;
  }
  return { ticks, format, dated };
}
