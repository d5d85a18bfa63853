import type { Finding } from '../kind';
import { spoken } from '../time';
import { counted, percent } from '../words';
import { assignerOf } from './assigners';
import { ENGINES, latenessOf } from './engines';
import { nameOf } from './events';
import { gapsOf, longestSilence, p99DelayOf, percentile, spanOf, suggestionOf } from './measures';
import { eventSteps } from './order';
import { windowsPerEvent } from './shapes';
import { trustedClocks } from './review-clocks';
import { totalsOf } from './totals';
import { Verdict, type Trace } from './trace';
import { clockOf } from './watermarks';

type Check = (trace: Trace) => Finding | undefined;

const DAY_MS = 86_400_000;
const MANY_WINDOWS = 100;

function advice(trace: Trace): string {
  const { maxDelayMs, allowedLatenessMs } = suggestionOf(trace);
  const { stores, batched } = ENGINES[trace.settings.engine];
  if (!maxDelayMs) return 'Allow some lateness, and re-fire.';
  if (stores || batched)
    return `For a dashboard, start with a ${stores ? 'grace' : 'maxDelay'} of ${spoken(maxDelayMs + allowedLatenessMs)}.`;
  return `For a dashboard, start with a maxDelay of ${spoken(maxDelayMs)} and a lateness of ${spoken(allowedLatenessMs)}, and re-fire.`;
}

const mixedClocks: Check = (trace) => {
  const { settings, events, timeMs } = trace;
  if (settings.clock !== 'processing') return undefined;
  const assigner = assignerOf(trace);
  const fixed = !['session', 'anchored'].includes(settings.window.type);
  const startOf = (atMs: number, step: number) => assigner.startMs[assigner.assign(atMs, step) - 1];
  const moved = eventSteps(events).filter((step) =>
    fixed
      ? startOf(timeMs[step], step) !== startOf(events.timeMs[step], step)
      : timeMs[step] - events.timeMs[step] > spanOf(settings.window),
  );
  const waits = !ENGINES[settings.engine].followsEvents && (settings.maxDelay || settings.allowedLateness);
  if (!moved.length && !waits) return undefined;
  return {
    fault: 'mixed-clocks',
    title: 'Event time and processing time are mixed',
    evidence: moved.length
      ? `Windows follow arrival, yet the events carry their own times: ${counted(moved.length, 'event')}, first ${nameOf(events, moved[0])}, would be in another window by event time.`
      : 'Windows follow arrival, yet maxDelay or allowed lateness is set, and both act only on event time.',
    fix: 'Window by event time throughout, so that a replay gives the same rows.',
    path: ['clock'],
  };
};

const wallClock: Check = (trace) => {
  if (trace.settings.watermark.type !== 'wall-clock' || trace.settings.clock !== 'event') return undefined;
  const clockMs = clockOf(trace);
  const lagMs = eventSteps(trace.events).reduce(
    (most, step) => Math.max(most, clockMs[step] - trace.timeMs[step]),
    0,
  );
  return {
    fault: 'wall-clock-watermark',
    title: 'The wall clock is the watermark',
    evidence: `Events ran up to ${spoken(lagMs)} behind the clock and ${counted(totalsOf(trace).dropped, 'was', 'were')} dropped. A backlog or a replay would drop them all.`,
    fix: 'Take the watermark from the event times, with a bounded delay.',
    path: ['watermark'],
  };
};

const silentDrop: Check = (trace) => {
  const { settings, events, verdict } = trace;
  const { dropped, droppedShare } = totalsOf(trace);
  const { batched, lateness } = ENGINES[settings.engine];
  if (
    !dropped ||
    settings.latePolicy === 'side-output' ||
    (batched ? settings.maxDelay : latenessOf(settings))
  )
    return undefined;
  return {
    fault: 'silent-drop',
    title: 'Late events vanish without a trace',
    evidence: `With no ${batched ? 'delay' : lateness} and no side output, ${counted(dropped, 'event was', 'events were')} dropped (${percent(droppedShare)}), first ${nameOf(events, verdict.indexOf(Verdict.dropped))}.`,
    fix: `${advice(trace)} Count or divert what is still too late.`,
    path: [batched ? 'maxDelay' : settings.latePolicy === 'drop' ? 'latePolicy' : 'allowedLateness'],
  };
};

const dayWithoutZone: Check = ({ settings: { window: shape } }) => {
  const inDays =
    shape.type === 'tumbling'
      ? shape.size % DAY_MS === 0
      : shape.type === 'sliding' && shape.step % DAY_MS === 0;
  if (shape.type === 'calendar' ? shape.zone : !inDays) return undefined;
  const offsetMs = 'offset' in shape ? shape.offset : 0;
  return {
    fault: 'day-without-zone',
    title: 'Day windows name no time zone',
    evidence: `Days here begin ${offsetMs ? `${spoken(offsetMs)} from` : 'at'} midnight UTC all year, whatever the readers’ clocks say.`,
    fix: 'Use a calendar window and name its zone, even if that is "UTC".',
    path: ['window'],
  };
};

const shortGap: Check = ({ settings: { window: shape }, events }) => {
  if (shape.type !== 'session') return undefined;
  const gaps = gapsOf(events);
  const p99Ms = percentile(gaps, 0.99);
  if (shape.gap >= p99Ms) return undefined;
  const longer = gaps.filter((gapMs) => gapMs > shape.gap).length;
  return {
    fault: 'short-session-gap',
    title: 'The session gap cuts through ordinary pauses',
    evidence: `The gap is ${spoken(shape.gap)}, but the p99 pause between a key’s events is ${spoken(p99Ms)}: ${longer} of ${counted(gaps.length, 'pause')} split a session.`,
    fix: `Raise the gap to ${spoken(p99Ms)}, unless those pauses really do end a visit.`,
    path: ['window', 'gap'],
  };
};

const tinyStep: Check = ({ settings: { window: shape }, windows, events }) => {
  if (shape.type !== 'sliding' || windowsPerEvent(shape) < MANY_WINDOWS) return undefined;
  return {
    fault: 'tiny-step',
    title: 'The step is far below the size',
    evidence: `${spoken(shape.size)} by ${spoken(shape.step)} is ${counted(windowsPerEvent(shape), 'row')} an event: ${counted(eventSteps(events).length, 'event')} made ${counted(windows.length, 'window')}.`,
    fix: `Use a step of ${spoken(Math.ceil(shape.size / 60))} or more, or emit small tumbling windows and add them up when read.`,
    path: ['window', 'step'],
  };
};

const shortDelay: Check = (trace) => {
  const { clock, watermark, maxDelay, engine } = trace.settings;
  const { stores } = ENGINES[engine];
  const waitMs = stores ? latenessOf(trace.settings) : maxDelay;
  if (clock !== 'event' || watermark.type === 'punctuated' || waitMs >= p99DelayOf(trace)) return undefined;
  const { late, dropped } = totalsOf(trace);
  return {
    fault: 'short-max-delay',
    title: `${stores ? 'Grace' : 'maxDelay'} is below the measured delay`,
    evidence: `It is ${spoken(waitMs)}, but the p99 event is ${spoken(p99DelayOf(trace))} behind the newest before it. In this run ${counted(late, 'was', 'were')} late and ${dropped} dropped.`,
    fix: advice(trace),
    path: [stores ? 'allowedLateness' : 'maxDelay'],
  };
};

const idlePartition: Check = (trace) => {
  const { partitions, idleTimeout, clock, watermark, engine, window: shape } = trace.settings;
  const waits = clock === 'event' && watermark.type !== 'wall-clock' && !ENGINES[engine].followsEvents;
  if (partitions < 2 || idleTimeout || !waits || shape.type === 'global') return undefined;
  const { partition, forMs, events, ever } = longestSilence(trace);
  if (forMs <= (ever ? spanOf(shape) : 0)) return undefined;
  return {
    fault: 'idle-partition',
    title: 'A silent partition holds every window open',
    evidence: `Partition ${partition} ${ever ? 'was silent' : 'sent nothing'} while the others sent ${counted(events, 'event')} and moved on by ${spoken(forMs)}. The watermark waits for the slowest partition.`,
    fix: 'Set an idle timeout, or have each producer send heartbeats.',
    path: ['idleTimeout'],
  };
};

const lyingClocks: Check = ({ events, settings }) =>
  settings.clock === 'event' ? trustedClocks(events, spanOf(settings.window)) : undefined;

const findings = (trace: Trace, checks: Check[]) => checks.flatMap((check) => check(trace) ?? []);

/** The faults in how windows are cut and closed, which a window join can have too. */
export const reviewShape = (trace: Trace) => findings(trace, [dayWithoutZone, shortGap, tinyStep]);

export const reviewOf = (trace: Trace): Finding[] => [
  ...findings(trace, [mixedClocks, wallClock, silentDrop]),
  ...reviewShape(trace),
  ...findings(trace, [lyingClocks, shortDelay, idlePartition]),
];
