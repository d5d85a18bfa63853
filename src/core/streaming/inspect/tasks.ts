import { once } from '../../cache';
import { countBelow } from '../../columns';
import type { Trace } from '../model/trace';

/** The task that holds a window. It is 0 where one watermark serves all partitions. */
export const taskOf = ({ task, windows }: Trace, id: number) => task?.[windows.openedAt[id]] ?? 0;

const histories = once(({ task, watermarkAfterMs, settings }: Trace) => {
  const all = Array.from({ length: settings.partitions }, () => ({
    steps: [] as number[],
    afterMs: [] as number[],
  }));
  task!.forEach((own, step) => {
    all[own].steps.push(step);
    all[own].afterMs.push(watermarkAfterMs[step]);
  });
  return all;
});

/** The first step after which a task's watermark stood at or past a time, or `trace.steps` if none. */
export function reachedAt(trace: Trace, task: number, timeMs: number): number {
  if (!trace.task) return countBelow(trace.watermarkAfterMs, timeMs);
  const { steps, afterMs } = histories(trace)[task];
  return steps[countBelow(afterMs, timeMs)] ?? trace.steps;
}

/** A task's stream time at a position. Only for a trace that has tasks. */
export function streamTimeAt(trace: Trace, task: number, position: number): number {
  const { steps, afterMs } = histories(trace)[task];
  return afterMs[countBelow(steps, position) - 1] ?? -Infinity;
}
