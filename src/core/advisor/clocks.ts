import type { Imported } from '../import/events/collector';
import { straysIn, type Strays } from '../import/events/strays';
import type { Finding } from '../kind';
import { spoken, writeDuration } from '../time';
import { once } from '../cache';
import { percentile } from '../columns';
import { DAY_MS, type Events } from '../streaming';
import { guardText } from '../windows/contract/text';
import { ARRIVAL_LEAD_MS } from '../windows/review/bad-clocks';
import type { SettingsJson } from '../windows/scenario/schema';
import { counted } from '../words';
import { instantBeside } from './wording';

/** When more than this share is ahead, it is the reading of the file that is off, not a few clocks. */
const MOST_AHEAD = 0.25;
const SURVEYED = 20_000;
const MINUTE_MS = 60_000;
const YEAR_MS = 365.25 * DAY_MS;

const upTo = (unitMs: number, ms: number) => Math.ceil(ms / unitMs) * unitMs;

function roughly(ms: number) {
  if (ms > 2 * YEAR_MS) return counted(Math.round(ms / YEAR_MS), 'year');
  const unitMs = ms > 3 * DAY_MS ? DAY_MS : ms > 10 * MINUTE_MS ? MINUTE_MS : 1;
  return spoken(Math.round(ms / unitMs) * unitMs);
}

function without(data: Imported, steps: number[]): Imported {
  const isLeft = new Uint8Array(data.lines.length);
  for (const step of steps) isLeft[step] = 1;
  const kept = (_: unknown, step: number) => !isLeft[step];
  const { timeMs, key, keys, partition, arrivalMs, value, labels } = data.events;
  return {
    ...data,
    lines: data.lines.filter(kept),
    events: {
      timeMs: timeMs.filter(kept),
      key: key.filter(kept),
      keys,
      partition: partition?.filter(kept),
      arrivalMs: arrivalMs?.filter(kept),
      value: value?.filter(kept),
      labels: labels?.filter(kept),
    },
  };
}

/** How far from its arrival a sound time can be. `usualLeadMs` is a lead that many events share. */
function boundsOf({ timeMs, arrivalMs }: Events, strays: Strays) {
  const inMinutes = (ms: number) => upTo(MINUTE_MS, ms);
  if (!arrivalMs) {
    const ahead = [...strays.nearMs].filter(([step, nearMs]) => timeMs[step] > nearMs).length;
    const aheadMs = ahead > MOST_AHEAD * timeMs.length ? Infinity : inMinutes(strays.aheadMs);
    return { aheadMs, behindMs: upTo(DAY_MS, strays.behindMs), usualLeadMs: 0 };
  }
  const stride = Math.ceil(timeMs.length / SURVEYED) | 1;
  const leadsMs: number[] = [];
  // Old events that are loaded all at once are far behind their arrival, and sound all the same.
  let behindMs = strays.behindMs;
  for (let step = 0; step < timeMs.length; step++) {
    const leadMs = timeMs[step] - arrivalMs[step];
    if (-leadMs > behindMs && !strays.nearMs.has(step)) behindMs = -leadMs;
    if (step % stride === 0 && !Number.isNaN(leadMs)) leadsMs.push(leadMs);
  }
  const usualLeadMs = Math.max(0, percentile(Float64Array.from(leadsMs), 1 - MOST_AHEAD));
  // A lead that is usual may vary as much again, as when arrivals are cut to the hour.
  const aheadMs = ARRIVAL_LEAD_MS + Math.round((2 * usualLeadMs) / MINUTE_MS) * MINUTE_MS;
  return { aheadMs, behindMs: upTo(DAY_MS, behindMs), usualLeadMs };
}

/**
 * One event from next year would make the advice "wait a year". This finds the guard that sets such events aside,
 * and the events that pass it. `arrivalMs` gives a stray event with no arrival that of its neighbours.
 */
export const checkClocks = once((data: Imported) => {
  const { events, lines, reading } = data;
  const { timeMs } = events;
  const strays = straysIn(timeMs);
  const { aheadMs, behindMs, usualLeadMs } = boundsOf(events, strays);
  let { arrivalMs } = events;
  if (strays.nearMs.size) arrivalMs = arrivalMs?.slice() ?? new Float64Array(timeMs.length).fill(NaN);
  for (const [step, nearMs] of strays.nearMs) if (Number.isNaN(arrivalMs![step])) arrivalMs![step] = nearMs;

  const leadOf = (step: number) => timeMs[step] - arrivalMs![step];
  const [ahead, behind]: number[][] = [[], []];
  for (let step = 0; arrivalMs && step < timeMs.length; step++) {
    if (leadOf(step) > aheadMs) ahead.push(step);
    else if (-leadOf(step) > behindMs) behind.push(step);
  }
  const setAside = [...ahead, ...behind];
  // Where one clock is wrong another can be, and it is a fast one that does the harm.
  const bounds = {
    ...(aheadMs < Infinity && { ahead: aheadMs }),
    ...(behind.length && { behind: behindMs }),
  };
  const guard: SettingsJson['clockGuard'] = setAside.length
    ? Object.fromEntries(Object.entries(bounds).map(([side, ms]) => [side, writeDuration(ms)]))
    : undefined;

  const described = (steps: number[], side: string) => {
    const [step] = steps;
    const beside = Number.isNaN(events.arrivalMs?.[step] ?? NaN) ? 'the events around it' : 'its own arrival';
    return `Line ${lines[step]} is at ${instantBeside(timeMs[step], arrivalMs![step])}, ${roughly(Math.abs(leadOf(step)))} ${side} ${beside} (${counted(steps.length, 'such event')} in all).`;
  };
  const fix = (side: typeof bounds) =>
    `Before the watermark sees it, ${guardText(side)}. The advised settings have that guard, and the wait is measured on the events that pass it.`;
  const findings: (Finding | false | undefined)[] = [
    !!reading.mixedUnits && {
      fault: 'mixed-units',
      title: 'Producers disagree on the unit of time',
      evidence: `${reading.mixedUnits} Each is read here in its own unit; an engine takes one unit for all, which throws the others decades off.`,
      fix: 'Agree on one unit, and convert before the timestamp is assigned.',
    },
    (usualLeadMs > ARRIVAL_LEAD_MS || aheadMs === Infinity) && {
      fault: 'clock-ahead',
      title: 'Many event times lie in the future',
      evidence: `Over a quarter of the events are far ahead of ${usualLeadMs ? `their own arrival, by ${roughly(usualLeadMs)} or more` : 'the events around them'}. That is too many to set aside, so the wait is measured with them.`,
      fix: 'Check the time zone, and which field is the event time.',
    },
    ahead.length > 0 && {
      fault: 'clock-ahead',
      title: 'A clock is far ahead',
      evidence: `${described(ahead, 'ahead of')} The watermark follows the newest time and never goes back.`,
      fix: fix({ ahead: aheadMs }),
    },
    behind.length > 0 && {
      fault: 'clock-behind',
      title: 'A clock is far behind',
      evidence: `${described(behind, 'behind')} That is a clock that was never set, or a missing date, and no wait should cover it.`,
      fix: fix({ behind: behindMs }),
    },
  ];
  return {
    sound: setAside.length ? without(data, setAside) : data,
    setAside,
    guard,
    arrivalMs,
    findings: findings.filter((finding) => !!finding),
  };
});
