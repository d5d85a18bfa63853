import { Step } from '../../../core/windows/events';
import { cadenceOf } from '../../../core/windows/run/trigger';
import type { Trace } from '../../../core/windows/trace';

/** Whether processing time plays a part in this run, and so belongs in the picture. */
export const showsClock = ({ settings, events }: Trace) =>
  Boolean(
    settings.clock === 'processing' ||
    settings.replay ||
    settings.idleTimeout ||
    cadenceOf(settings)?.intervalMs ||
    ['periodic', 'wall-clock'].includes(settings.watermark.type) ||
    events.what?.includes(Step.wait),
  );
