import { admitted } from '../input/clock-guard';
import { Step, endsBatch, isEvent } from '../model/events';
import { isBusy } from '../model/settings';
import type { Timekeeping } from './tracker';

/** One watermark for all partitions, which follows the newest event but moves only as a batch ends. */
export const MICRO_BATCHES: Timekeeping = {
  name: 'micro-batches',
  startMs: 0,
  track(input) {
    const { settings, timeMs } = input;
    const events = admitted(input);
    const busy = isBusy(settings);
    let [seenMs, lastBatchMs] = [0, 0];
    return {
      watermarkMs: 0,
      marksMs: new Float64Array(1),
      idle: new Uint8Array(1),
      after(step) {
        if (isEvent(events, step)) seenMs = Math.max(seenMs, timeMs[step] - settings.maxDelay);
        else if (events.what![step] !== Step.setAside) return;
        if (!endsBatch(events, step)) return;
        // With no empty batch to apply it, a batch's watermark takes effect as the next one ends.
        this.watermarkMs = this.marksMs[0] = busy ? lastBatchMs : seenMs;
        lastBatchMs = seenMs;
      },
    };
  },
};
