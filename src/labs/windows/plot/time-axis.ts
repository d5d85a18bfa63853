import { latest } from '../../../core/cache';
import { Step, admitted, ownWindows, stepSizeOf, windowsPerEvent, type Trace } from '../../../core/streaming';
import { roundDuration, type Domain } from '../../../ui/plot/time-ticks';

const cachedExtent = latest<Domain>();

const extentOf = (trace: Trace) =>
  cachedExtent(trace.timeMs, [trace.settings.clockGuard], () => {
    const [{ timeMs }, { what }] = [trace, admitted(trace)];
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
  // An offset slides the windows under an axis that holds still.
  const offsetMs = 'offset' in shape ? shape.offset : 0;
  const [firstWindows, lastWindows] = [startMs, endMs].map((ms) => ownWindows(trace, ms + offsetMs, 0));
  if (firstWindows.length && shape.type !== 'global') {
    startMs = Math.min(startMs, firstWindows.at(windowsPerEvent(shape) > 6 ? -1 : 0)!.startMs - offsetMs);
    endMs = Math.max(endMs, (stepSizeOf(shape) ? firstWindows : lastWindows).at(-1)!.endMs - offsetMs);
  }
  const spanMs = endMs - startMs || 60_000;
  if (startMs > 0 && startMs < spanMs) startMs = 0;
  const [room, parts] = trace.steps > 100 || shape.type === 'calendar' ? [0.02, 60] : [0.15, 16];
  const roundMs = roundDuration(spanMs / parts);
  return [Math.floor(startMs / roundMs) * roundMs, Math.ceil((endMs + room * spanMs) / roundMs) * roundMs];
}
