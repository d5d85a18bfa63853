import { once } from '../../cache';
import { countBelow } from '../../columns';
import { isEvent, type Events } from '../model/events';
import type { Trace } from '../model/trace';

/** The task at each step: an event's partition. A step that is no event stays with the event before it. */
export const taskColumn = once((events: Events) => {
  const task = events.partition?.slice() ?? new Int32Array(events.key.length);
  for (let step = 0; step < task.length; step++) if (!isEvent(events, step)) task[step] = task[step - 1] ?? 0;
  return task;
});

/** Each task numbers the keys that it meets from 0, so that its state grows only with those. */
export const taskKeys = once((events: Events) => {
  const task = taskColumn(events);
  const numbers: Map<number, number>[] = [];
  const key = events.key.map((shared, step) => {
    const own = (numbers[task[step]] ??= new Map());
    return own.get(shared) ?? own.set(shared, own.size).size - 1;
  });
  return { key, counts: numbers.map((own) => own.size) };
});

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
