import { ENGINES } from '../../../core/windows/engines';
import { laneOf } from '../../../core/windows/position';
import { clockLagOf, clockOf, endsBatch } from '../../../core/windows/watermarks';
import { shortTime } from '../names';
import { showsClock } from './clock';
import type { Sheet } from './sheet';
import { treadsOf, type Tread } from './stairs';

/** A thinner line beside the watermark. */
export interface Guide {
  look: 'lane' | 'idle' | 'clock' | 'ghost';
  treads: Tread[];
  /** Where it starts, if not at the plot's left edge. */
  left?: number;
}

const MOST_LANES = 6;

function partitionGuides(sheet: Sheet, partition: number): Guide[] {
  const { trace, position, frame } = sheet;
  const { watermarkMs, idle } = laneOf(trace, partition);
  const treads = treadsOf(frame, position, (row) => watermarkMs[row - 1] ?? -Infinity);
  const last = treads.at(-1);
  if (!last) return [];
  const name = `P${partition}`;
  const idleFrom = idle.subarray(0, position).lastIndexOf(0) + 1;
  if (idleFrom === position) {
    sheet.noteBeside(last, [`${name} ${shortTime(last.ms)}`, name], 'watermark');
    return [{ look: 'lane', treads }];
  }
  const resting = { ...last, top: Math.max(last.top, frame.y(idleFrom + 1)) };
  sheet.noteBeside(resting, [`${name} is idle`], 'watermark');
  return [
    { look: 'lane', treads: treads.with(-1, { ...last, bottom: resting.top }) },
    { look: 'idle', treads: [resting], left: last.x },
  ];
}

function clockGuide(sheet: Sheet): Guide {
  const { trace, position, frame } = sheet;
  const clockMs = clockOf(trace);
  const treads = treadsOf(frame, position, (row) => clockMs[Math.min(row, position - 1)]);
  treads.toReversed().some((tread) => sheet.noteBeside(tread, [`clock ${shortTime(tread.ms)}`], 'plain'));
  return { look: 'clock', treads, left: treads[0]?.x };
}

function batchGuides(sheet: Sheet): Guide[] {
  const { trace, position, frame } = sheet;
  const { right, unit } = frame;
  return [...Array(position).keys()]
    .filter((step) => endsBatch(trace.events, step) && trace.events.batch![step] >= 0)
    .map((step) => {
      const y = frame.y(step + 1);
      const places = (width: number) => [[right - width - 4 * unit, y - 10 * unit]];
      sheet.note([`batch ${trace.events.batch![step]} ends`], 'plain', places, step);
      return { look: 'ghost', treads: [{ ms: 0, x: right, top: y, bottom: y, row: step }] };
    });
}

/** Each partition's own watermark, the processing clock, and the ends of Spark's batches. */
export function guidesOf(sheet: Sheet): Guide[] {
  const { trace } = sheet;
  const { partitions, engine } = trace.settings;
  const { batched } = ENGINES[engine];
  const clockLagMs = clockLagOf(trace);
  const laned = partitions > 1 && partitions <= MOST_LANES && !batched && clockLagMs === undefined;
  return [
    ...[...Array(laned ? partitions : 0).keys()].flatMap((partition) => partitionGuides(sheet, partition)),
    ...(showsClock(trace) && clockLagMs !== 0 ? [clockGuide(sheet)] : []),
    ...(batched && trace.events.batch ? batchGuides(sheet) : []),
  ];
}
