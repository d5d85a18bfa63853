import { Step, cadenceOf, type Settings, type Trace } from '../../../core/streaming';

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
