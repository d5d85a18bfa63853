import { admitted } from '../input/clock-guard';
import { taskColumn } from '../input/tasks';
import { isEvent } from '../model/events';
import type { Settings } from '../model/settings';
import type { Timekeeping, Tracker } from './tracker';

/** Whether the partitions are separate tasks, as they are unless all events are sent through one. */
export const keepsPartitionsApart = ({ partitions, repartition }: Settings) => partitions > 1 && !repartition;

/** Each task's time is its newest event time. The watermark is that of the latest step's task. */
export const STREAM_TIME: Timekeeping = {
  name: 'stream-time',
  startMs: -Infinity,
  track(input) {
    const { settings, timeMs } = input;
    const events = admitted(input);
    const task = keepsPartitionsApart(settings) ? taskColumn(input.events) : undefined;
    const marksMs = new Float64Array(task ? settings.partitions : 1).fill(-Infinity);
    const tracker: Tracker = {
      watermarkMs: -Infinity,
      marksMs,
      idle: new Uint8Array(marksMs.length),
      before: task && ((step) => (tracker.watermarkMs = marksMs[task[step]])),
      after(step) {
        if (isEvent(events, step) && timeMs[step] > tracker.watermarkMs)
          tracker.watermarkMs = marksMs[task ? task[step] : 0] = timeMs[step];
      },
    };
    return tracker;
  },
};
