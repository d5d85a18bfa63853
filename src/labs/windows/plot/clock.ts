import { Step } from '../../../core/windows/events';
import { cadenceOf } from '../../../core/windows/run/trigger';
import type { Settings } from '../../../core/windows/scenario';
import type { Trace } from '../../../core/windows/trace';

/** Whether the passing of processing time can change what happens. */
export const followsClock = (settings: Settings) =>
  Boolean(
    settings.clock === 'processing' ||
    settings.idleTimeout ||
    cadenceOf(settings)?.intervalMs ||
    ['periodic', 'wall-clock'].includes(settings.watermark.type),
  );

/** Whether processing time plays a part in this run, and so belongs in the picture. */
export const showsClock = ({ settings, events }: Trace) =>
  followsClock(settings) || !!settings.replay || !!events.what?.includes(Step.wait);
