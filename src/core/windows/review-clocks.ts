import type { Finding } from '../kind';
import { instant, spoken } from '../time';
import { counted } from '../words';
import { nameOf, type Events } from './events';
import { percentile } from './measures';
import { eventSteps } from './order';

const LEAST_LEAD_MS = 300_000;
const ARRIVAL_LEAD_MS = 60_000;
const WITNESSES = 5;
/** As milliseconds this is in January 1970; as seconds, in 1973. Smaller times are a lesson's own. */
const LEAST_EPOCH = 1e8;

function mixedUnits(events: Events): string | undefined {
  const steps = eventSteps(events);
  const usualMs = percentile(
    new Float64Array(steps).map((step) => events.timeMs[step]),
    0.5,
  );
  const odd = steps.filter((step) => {
    const timeMs = events.timeMs[step];
    const ratio = Math.max(timeMs, usualMs) / Math.min(timeMs, usualMs);
    return Math.min(timeMs, usualMs) >= LEAST_EPOCH && ratio > 900 && ratio < 1100;
  });
  if (!odd.length) return undefined;
  return `${nameOf(events, odd[0])} is at ${instant(events.timeMs[odd[0]])} while others are near ${instant(usualMs)}: a factor of 1,000, as when seconds are mixed with milliseconds (${counted(odd.length, 'event')} in all).`;
}

/** The events that are far ahead of their own arrival, or of the events on both sides of them. */
export function* farAhead(events: Events, spanMs: number) {
  const { timeMs, arrivalMs } = events;
  const steps = eventSteps(events);
  const leadMs = Math.max(LEAST_LEAD_MS, 5 * spanMs);
  for (let index = 0, beforeMs = -Infinity; index < steps.length; index++) {
    const step = steps[index];
    const earlyMs = timeMs[step] - (arrivalMs?.[step] ?? NaN);
    if (earlyMs > ARRIVAL_LEAD_MS) {
      yield { step, byMs: earlyMs, of: 'its own arrival' };
      continue;
    }
    if (timeMs[step] - beforeMs > leadMs && !(earlyMs <= 0) && index + 1 < steps.length) {
      const next = new Float64Array(steps.subarray(index + 1, index + 1 + WITNESSES));
      const byMs =
        timeMs[step] -
        percentile(
          next.map((other) => timeMs[other]),
          0.51,
        );
      if (byMs > leadMs) {
        yield { step, byMs, of: 'the events after it' };
        continue;
      }
    }
    beforeMs = timeMs[step];
  }
}

function firstAhead(events: Events, spanMs: number): string | undefined {
  const [first] = farAhead(events, spanMs);
  if (!first) return undefined;
  const { step, byMs, of } = first;
  return `${nameOf(events, step)} is at ${instant(events.timeMs[step])}, ${spoken(byMs)} ahead of ${of}.`;
}

export function trustedClocks(events: Events, spanMs: number): Finding | undefined {
  const evidence = mixedUnits(events) ?? firstAhead(events, spanMs);
  if (!evidence) return undefined;
  return {
    fault: 'trusted-clocks',
    title: 'Producers’ clocks are trusted',
    evidence: `${evidence} The watermark follows the newest time and never goes back.`,
    fix: 'Check each time against its arrival before it reaches the watermark, agree on one unit, and set aside what fails.',
    path: ['events'],
  };
}
