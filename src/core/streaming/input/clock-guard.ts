import { latest } from '../../cache';
import { Step, isEvent, type Events } from '../model/events';
import type { Scenario } from '../model/settings';

/** The side of the guard that an event breaks, if any. With no arrival time of its own it breaks none. */
export function breachOf({ events, settings }: Scenario, step: number): 'ahead' | 'behind' | undefined {
  const { ahead = Infinity, behind = Infinity } = settings.clockGuard ?? {};
  const aheadMs = events.timeMs[step] - (events.arrivalMs?.[step] ?? NaN);
  if (!isEvent(events, step)) return undefined;
  if (aheadMs > ahead) return 'ahead';
  return -aheadMs > behind ? 'behind' : undefined;
}

const cached = latest<Events>();

/** The steps as the engine meets them: an event that the guard sets aside is no longer an event. */
export function admitted(scenario: Scenario): Events {
  const { events, settings } = scenario;
  if (!settings.clockGuard) return events;
  return cached(events, settings.clockGuard, () => {
    const what = events.what?.slice() ?? new Uint8Array(events.timeMs.length);
    for (let step = 0; step < what.length; step++) if (breachOf(scenario, step)) what[step] = Step.setAside;
    return { ...events, what };
  });
}
