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

/** An event is far ahead of its own arrival, or of the events on both sides of it. */
function farAhead(events: Events, spanMs: number): string | undefined {
  const { timeMs, arrivalMs } = events;
  const steps = eventSteps(events);
  const leadMs = Math.max(LEAST_LEAD_MS, 5 * spanMs);
  for (let index = 0; index < steps.length; index++) {
    const step = steps[index];
    const ahead = (byMs: number, of: string) =>
      `${nameOf(events, step)} is at ${instant(timeMs[step])}, ${spoken(byMs)} ahead of ${of}.`;
    if (arrivalMs && timeMs[step] - arrivalMs[step] > ARRIVAL_LEAD_MS)
      return ahead(timeMs[step] - arrivalMs[step], 'its own arrival');
    if (timeMs[step] - timeMs[steps[index - 1]] <= leadMs || timeMs[step] <= (arrivalMs?.[step] ?? NaN))
      continue;
    const next = new Float64Array(steps.subarray(index + 1, index + 1 + WITNESSES)).map(
      (other) => timeMs[other],
    );
    const nextMs = percentile(next, 0.51);
    if (next.length && timeMs[step] - nextMs > leadMs)
      return ahead(timeMs[step] - nextMs, 'the events after it');
  }
  return undefined;
}

export function trustedClocks(events: Events, spanMs: number): Finding | undefined {
  const evidence = mixedUnits(events) ?? farAhead(events, spanMs);
  if (!evidence) return undefined;
  return {
    fault: 'trusted-clocks',
    title: 'Producers’ clocks are trusted',
    evidence: `${evidence} The watermark follows the newest time and never goes back.`,
    fix: 'Check each time against its arrival before it reaches the watermark, agree on one unit, and set aside what fails.',
    path: ['events'],
  };
}
