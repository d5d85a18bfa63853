import { clockLagOf, clockOf, endsBatch, laneOf, runsInBatches } from '../../../core/streaming';
import { shortTime } from '../../../ui/plot/time-ticks';
import { showsClock } from './clock';
import { drawnLanes } from './lanes';
import type { Sheet } from './sheet';
import { treadsOf, type Tread } from './stairs';

/** A thinner line beside the watermark. */
export interface Guide {
  look: 'task' | 'lane' | 'idle' | 'clock' | 'ghost';
  treads: Tread[];
  /** Where it starts, if not at the plot's left edge. */
  left?: number;
  /** Words to write beside its last tread. */
  names?: string[];
}

function partitionGuides({ trace, position, frame }: Sheet, partition: number): Guide[] {
  const { watermarkMs, idle } = laneOf(trace, partition);
  const treads = treadsOf(frame, position, (row) => watermarkMs[row - 1] ?? -Infinity);
  const last = treads.at(-1);
  if (!last) return [];
  const name = `P${partition}`;
  if (trace.task) {
    const time = shortTime(last.ms);
    return [{ look: 'task', treads, names: [`${name} stream time ${time}`, `${name} ${time}`, name] }];
  }
  const idleFrom = idle.subarray(0, position).lastIndexOf(0) + 1;
  if (idleFrom === position)
    return [{ look: 'lane', treads, names: [`${name} ${shortTime(last.ms)}`, name] }];
  const resting = { ...last, top: Math.max(last.top, frame.y(idleFrom + 1)) };
  return [
    { look: 'lane', treads: treads.with(-1, { ...last, bottom: resting.top }) },
    { look: 'idle', treads: [resting], left: last.x, names: [`${name} is idle`] },
  ];
}

function clockGuide({ trace, position, frame }: Sheet): Guide {
  const clockMs = clockOf(trace);
  const treads = treadsOf(frame, position, (row) => clockMs[Math.min(row, position - 1)]);
  return { look: 'clock', treads, left: treads[0]?.x, names: [`clock ${shortTime(treads.at(-1)?.ms ?? 0)}`] };
}

function batchGuides({ trace: { events }, position, frame }: Sheet): Guide[] {
  return [...Array(position).keys()]
    .filter((step) => endsBatch(events, step) && events.batch![step] >= 0)
    .map((step) => {
      const tread = { ms: 0, x: frame.right, top: frame.y(step + 1), bottom: frame.y(step), row: step + 1 };
      return { look: 'ghost', treads: [tread], names: [`batch ${events.batch![step]}`] };
    });
}

/** Each partition's own watermark, the processing clock, and the ends of Spark's batches. */
export function guidesOf(sheet: Sheet): Guide[] {
  const { trace } = sheet;
  const clockLagMs = clockLagOf(trace);
  return [
    ...drawnLanes(trace).flatMap((partition) => partitionGuides(sheet, partition)),
    ...(showsClock(trace) && clockLagMs !== 0 ? [clockGuide(sheet)] : []),
    ...(runsInBatches(trace.settings) && trace.events.batch ? batchGuides(sheet) : []),
  ];
}
