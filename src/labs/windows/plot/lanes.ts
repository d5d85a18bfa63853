import { timekeepingOf, type Trace } from '../../../core/streaming';

const MOST_LANES = 6;

/** The partitions that get a line of their own. Where each has its own stream time, that is the first few to speak. */
export function drawnLanes(trace: Trace): number[] {
  if (trace.task) return [...new Set(trace.task)].slice(0, MOST_LANES);
  const { partitions } = trace.settings;
  const shared = timekeepingOf(trace.settings).name !== 'slowest-partition';
  return shared || partitions < 2 || partitions > MOST_LANES ? [] : [...Array(partitions).keys()];
}
