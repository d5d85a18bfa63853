import { once } from '../../cache';
import { isEvent, type Events } from '../model/events';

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
