import { Step, cadenceOf, type Settings, type Trace } from '../../../core/streaming';
import { shortTime } from '../../../ui/plot/time-ticks';

/** A time on the arrival axis, which has no room for a date. */
export const clockText = (ms: number) => shortTime(ms).replace(/^\d+ \w{3} /, '');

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
