import { isCalendarTime } from '../../../core/time';
import { ownWindows } from '../../../core/windows/assigners';
import { latest } from '../../../core/windows/cache';
import { Step } from '../../../core/windows/events';
import { stepSizeOf, windowsPerEvent } from '../../../core/windows/refusals';
import type { Trace } from '../../../core/windows/trace';

import { dayOf } from '../names';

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

const cachedExtent = latest<Domain>();

const extentOf = ({ timeMs, events: { what } }: Trace) =>
  cachedExtent(timeMs, 0, () => {
    let [firstMs, lastMs] = [Infinity, -Infinity];
    for (let step = 0; step < timeMs.length; step++) {
      if (what && what[step] !== Step.event && what[step] !== Step.marker) continue;
      if (timeMs[step] < firstMs) firstMs = timeMs[step];
      if (timeMs[step] > lastMs) lastMs = timeMs[step];
    }
    return [firstMs, lastMs];
  });

/** Round bounds that hold every event of the run, its first window, and some room to drag into. */
export function domainOf(trace: Trace): Domain {
  const shape = trace.settings.window;
  let [startMs, endMs] = extentOf(trace);
  if (startMs > endMs) [startMs, endMs] = [0, 2 * (stepSizeOf(shape) ?? 60_000)];
  const [firstWindows, lastWindows] = [startMs, endMs].map((ms) => ownWindows(trace, ms, 0));
  if (firstWindows.length && shape.type !== 'global') {
    startMs = Math.min(startMs, firstWindows.at(windowsPerEvent(shape) > 6 ? -1 : 0)!.startMs);
    endMs = Math.max(endMs, (stepSizeOf(shape) ? firstWindows : lastWindows).at(-1)!.endMs);
  }
  const spanMs = endMs - startMs || 60_000;
  if (startMs > 0 && startMs < spanMs) startMs = 0;
  const [room, parts] = trace.steps > 100 || shape.type === 'calendar' ? [0.02, 60] : [0.15, 16];
  const roundMs = roundDuration(spanMs / parts);
  return [Math.floor(startMs / roundMs) * roundMs, Math.ceil((endMs + room * spanMs) / roundMs) * roundMs];
}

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
