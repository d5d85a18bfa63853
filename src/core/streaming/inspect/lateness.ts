import { latestRun, once } from '../../cache';
import { countBelow } from '../../columns';
import { finish } from '../../kind';
import { engineOf, timekeepingOf, waitSettingOf } from '../engines/engines';
import { admitted } from '../input/clock-guard';
import { assignerOf } from '../job/parts';
import { runWindows } from '../job/run';
import { runTimeline } from '../job/timeline';
import { isEvent } from '../model/events';
import type { Settings } from '../model/settings';
import { Verdict, type Trace } from '../model/trace';

/** Whether other events can save a late one, so that only running again tells what is kept. */
export const leansOnOthers = (settings: Settings) =>
  settings.window.type === 'anchored' ||
  (settings.window.type === 'session' && engineOf(settings).merging.judges === 'after');

/** Anchored windows are too slow to run again and again on more steps than this. */
const MOST_ANCHORED_STEPS = 5000;

/** The wait that keeps an event on the strength of its own windows alone. */
const ownNeed = once((trace: Trace) => {
  const { settings, events, timeMs } = trace;
  const [{ startMs }, { earliestMs }] = [timekeepingOf(settings), engineOf(settings).epoch];
  // A copy of the columns, so that this timeline does not push the run's own out of the cache.
  const { watermarkBeforeMs } =
    waitSettingOf(settings) === 'maxDelay'
      ? finish(runTimeline({ events: { ...events }, settings: { ...settings, maxDelay: 0 } }))
      : trace;
  const assigner = assignerOf(trace);
  const shape = settings.window;
  return (step: number) => {
    const own = assigner(timeMs[step], step);
    // An anchored event can always make the window that it ends.
    const endMs = own.length && shape.type !== 'anchored' ? own[own.length - 1].endMs : timeMs[step] + 1;
    if (endMs <= startMs || timeMs[step] < earliestMs) return Infinity;
    return Math.max(0, watermarkBeforeMs[step] - endMs + 1);
  };
});

/** Some of the steps, run again with another lateness under the same watermarks. */
function rerunOf(trace: Trace, steps?: readonly number[]) {
  const pick = (column: Float64Array) => Float64Array.from(steps!, (step) => column[step]);
  const timeline = steps
    ? {
        timeMs: pick(trace.timeMs),
        watermarkBeforeMs: pick(trace.watermarkBeforeMs),
        watermarkAfterMs: pick(trace.watermarkAfterMs),
      }
    : trace;
  const events = steps
    ? { timeMs: timeline.timeMs, key: new Int32Array(steps.length), keys: [''] }
    : trace.events;
  const quiet = { latePolicy: 'refire', early: undefined, emit: 'final', aggregate: 'count' } as const;
  return (allowedLateness: number) =>
    runWindows({ events, settings: { ...trace.settings, ...quiet, allowedLateness } }, timeline);
}

/** The least `allowedLateness` (for Spark, `maxDelay`) in ms that keeps an event. Infinity if none does. */
export function leastLateness(trace: Trace, step: number): number {
  const { settings, task } = trace;
  const events = admitted(trace);
  let keptMs = ownNeed(trace)(step);
  if (!leansOnOthers(settings) || keptMs === Infinity) return keptMs;
  // Only the key's own events matter, except in Kafka Streams' anchored store, whose retention all keys share.
  const shared =
    settings.window.type === 'anchored' &&
    engineOf(settings).anchoring.sharesRetention &&
    trace.steps <= MOST_ANCHORED_STEPS;
  const earlier: number[] = [];
  for (let other = 0; other <= step; other++) {
    if (isEvent(events, other) && events.key[other] === events.key[step] && task?.[other] === task?.[step])
      earlier.push(other);
  }
  const runAt = rerunOf(trace, shared ? undefined : earlier);
  // More lateness never drops an event that less would keep, so halving finds the edge.
  for (let droppedMs = -1; keptMs - droppedMs > 1;) {
    const middleMs = Math.floor((keptMs + droppedMs) / 2);
    if (finish(runAt(middleMs)).verdict.at(shared ? step : -1) === Verdict.dropped) droppedMs = middleMs;
    else keptMs = middleMs;
  }
  return keptMs;
}

/** Completeness against waiting: from `waitMs[i]` on, `kept[i]` of `events` are not dropped. Starts at 0. */
export interface Curve {
  setting: 'allowedLateness' | 'maxDelay';
  events: number;
  waitMs: number[];
  kept: number[];
  /** False for long runs of sessions or anchored windows: at least this many are kept, and maybe more. */
  everyStep: boolean;
}

const RERUN_STEPS = 200_000;

function* sampled(trace: Trace, events: number, lastMs: number) {
  const runAt = rerunOf(trace);
  const kept = new Map<number, number>();
  function* measure(waitMs: number) {
    const { verdict } = yield* runAt(waitMs);
    kept.set(
      waitMs,
      verdict.reduce((sum, code) => sum - +(code === Verdict.dropped), events),
    );
  }
  for (const waitMs of new Set([0, lastMs])) yield* measure(waitMs);
  const rise = ([lowMs, highMs]: number[]) => (highMs - lowMs > 1 ? kept.get(highMs)! - kept.get(lowMs)! : 0);
  let gaps = [[0, lastMs]].filter(rise);
  for (let runs = Math.max(6, Math.min(400, RERUN_STEPS / trace.steps)); runs > 0 && gaps.length; runs--) {
    const area = (gap: number[]) => rise(gap) * (gap[1] - gap[0]);
    const [[lowMs, highMs], ...rest] = gaps.sort((a, b) => area(b) - area(a));
    const middleMs = Math.floor((lowMs + highMs) / 2);
    yield* measure(middleMs);
    gaps = [...rest, [lowMs, middleMs], [middleMs, highMs]].filter(rise);
  }
  const points = [...kept]
    .sort((a, b) => a[0] - b[0])
    .filter((point, index, all) => point[1] !== all[index - 1]?.[1]);
  return {
    waitMs: points.map(([ms]) => ms),
    kept: points.map(([, count]) => count),
    everyStep: !gaps.length,
  };
}

function* measureCurve(trace: Trace): Generator<number, Curve, void> {
  const needOf = ownNeed(trace);
  const needs: number[] = [];
  let events = 0;
  for (let step = 0; step < trace.steps; step++) {
    if (!trace.verdict[step] || trace.verdict[step] === Verdict.setAside) continue;
    events++;
    const needMs = needOf(step);
    if (needMs > 0) needs.push(needMs);
  }
  const curve = {
    setting: waitSettingOf(trace.settings),
    events,
    waitMs: [0],
    kept: [events - needs.length],
    everyStep: true,
  } satisfies Curve;
  Float64Array.from(needs)
    .sort()
    .forEach((needMs, index, sorted) => {
      if (needMs === Infinity || needMs === sorted[index + 1]) return;
      curve.waitMs.push(needMs);
      curve.kept.push(curve.kept[0] + index + 1);
    });
  if (trace.settings.window.type === 'anchored' && trace.steps > MOST_ANCHORED_STEPS)
    return { ...curve, everyStep: false };
  const lastMs = curve.waitMs.at(-1)!;
  return lastMs && leansOnOthers(trace.settings)
    ? { ...curve, ...(yield* sampled(trace, events, lastMs)) }
    : curve;
}

const cachedCurve = latestRun<Curve>();

/** Kept while only the lateness changes. */
export const runCurve = (trace: Trace) =>
  cachedCurve(trace.watermarkAfterMs, trace.settings.window, () => measureCurve(trace));

export const curveOf = (trace: Trace): Curve => finish(runCurve(trace));

/** The least wait on the curve that keeps this share of the events, or Infinity. */
export const waitToKeep = ({ waitMs, kept, events }: Curve, share: number) =>
  waitMs[countBelow(kept, share * events - 1e-6)] ?? Infinity;
