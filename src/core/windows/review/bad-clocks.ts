import { percentile } from '../../columns';
import { DAY_MS, Step, eventSteps, type Events } from '../../streaming';
import { instant, isCalendarTime, spoken } from '../../time';

const LEAST_LEAD_MS = 300_000;
export const ARRIVAL_LEAD_MS = 60_000;
const LEAST_LAG_MS = 365 * DAY_MS;
const WITNESSES = 5;
/** As milliseconds this is in January 1970; as seconds, in 1973. Smaller times are a lesson's own. */
const LEAST_EPOCH = 1e8;
/** More events than this share that lie years back are old data, not clocks that were never set. */
const MOST_BEHIND = 0.25;
/** A bad clock can hide another by being its witness, so the search is repeated on what is left. */
const MOST_ROUNDS = 8;

interface BadClock {
  step: number;
  /** What follows "X is at TIME, ". */
  remark(): string;
}

/** The middle time of some steps, or the later of two. */
const usualOf = ({ timeMs }: Events, steps: Int32Array) =>
  percentile(
    new Float64Array(steps).map((step) => timeMs[step]),
    0.5 + 0.5 / steps.length,
  );

const witnessesOf = (steps: Int32Array, index: number) => steps.subarray(index + 1, index + 1 + WITNESSES);

/** The events that are far ahead of their own arrival, or of the events on both sides of them. */
function* farAhead(events: Events, spanMs: number) {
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
      const byMs = timeMs[step] - usualOf(events, witnessesOf(steps, index));
      if (byMs > leadMs) {
        yield { step, byMs, of: 'the events after it' };
        continue;
      }
    }
    beforeMs = timeMs[step];
  }
}

function inOtherUnit({ timeMs }: Events, steps: Int32Array, usualMs: number): BadClock[] {
  const remark = () =>
    `while others are near ${instant(usualMs)}: a factor of 1,000, as when seconds are mixed with milliseconds`;
  const odd = steps.filter((step) => {
    const lowMs = Math.min(timeMs[step], usualMs);
    const ratio = Math.max(timeMs[step], usualMs) / lowMs;
    return lowMs >= LEAST_EPOCH && ratio > 900 && ratio < 1100;
  });
  return Array.from(odd, (step) => ({ step, remark }));
}

function yearsBehind(events: Events, steps: Int32Array, usualMs: number): BadClock[] {
  const remark = () => `over a year before the others, as from a clock that was never set`;
  if (!isCalendarTime(usualMs)) return [];
  const found: BadClock[] = [];
  let beforeMs = usualOf(events, witnessesOf(steps, 0));
  for (const step of steps) {
    if (Math.min(usualMs, beforeMs) - events.timeMs[step] > LEAST_LAG_MS) found.push({ step, remark });
    else beforeMs = events.timeMs[step];
  }
  return found.length <= Math.max(1, MOST_BEHIND * steps.length) ? found : [];
}

function nextBadClocks(events: Events, spanMs: number, generated: number): BadClock[] {
  const steps = eventSteps(events);
  const usualMs = usualOf(events, steps);
  const searches = [
    () => inOtherUnit(events, steps, usualMs),
    () =>
      Array.from(farAhead(events, spanMs), ({ step, byMs, of }) => ({
        step,
        remark: () => `${spoken(byMs)} ahead of ${of}`,
      })),
    () => yearsBehind(events, steps, usualMs),
  ];
  for (const search of searches) {
    const found = search().filter(({ step }) => step >= generated);
    if (found.length) return found;
  }
  return [];
}

/**
 * The events whose times cannot be right, and the steps with those set aside.
 * The first `generated` steps come from a seeded stream, whose clock is sound.
 */
export function badClocksOf(events: Events, spanMs: number, generated = 0) {
  let bad: BadClock[] = [];
  let sound = events;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const found = nextBadClocks(sound, spanMs, generated);
    if (!found.length) break;
    const what = sound.what?.slice() ?? new Uint8Array(events.timeMs.length);
    for (const { step } of found) what[step] = Step.setAside;
    [bad, sound] = [bad.concat(found), { ...events, what }];
  }
  return { bad, sound };
}
