import { clockOf } from '../input/clock';
import { Step } from '../model/events';
import type { Settings } from '../model/settings';
import type { Timekeeping } from './tracker';

/** How far the watermark trails the clock. Processing-time windows follow the clock itself. */
export const wallClockLag = ({ clock, maxDelay }: Settings) => (clock === 'processing' ? 0 : maxDelay);

/** The watermark follows the processing clock, whatever the events say. */
export const WALL_CLOCK: Timekeeping = {
  name: 'wall-clock',
  startMs: -Infinity,
  track(input) {
    const [clockMs, lagMs] = [clockOf(input), wallClockLag(input.settings)];
    return {
      watermarkMs: -Infinity,
      marksMs: Float64Array.of(-Infinity),
      idle: new Uint8Array(1),
      before(step) {
        this.watermarkMs = this.marksMs[0] = clockMs[step] - lagMs;
      },
      after(step) {
        if (input.flushesAtEnd && input.events.what?.[step] === Step.end)
          this.watermarkMs = this.marksMs[0] = Infinity;
      },
    };
  },
};
