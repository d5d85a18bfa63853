import { hasTasks, idleAt, timekeepingOf } from '../engines/engines';
import { clockOf, tickAfter, timestampsOf } from '../input/clock';
import { admitted } from '../input/clock-guard';
import { Step, endsBatch, isEvent, type Events } from '../model/events';
import { isBusy, type Scenario } from '../model/settings';
import { wallClockLag } from '../watermarks/wall-clock';
import { trackerAt } from './position';

/** What would take the watermark to `targetMs`, and with 1 ms less would not. */
export interface Release {
  targetMs: number;
  /**
   * These must all come, at `timeMs` or later: on the processing clock that is their arrival, and at −∞ any time
   * will do. One with no partition may come in any.
   */
  send: { type: 'event' | 'marker'; timeMs: number; partition?: number }[];
  /** Then so many of Spark's batches must end, counting one that is under way. */
  batches?: number;
  /** Then this much processing time must pass, until a periodic watermark is read. */
  thenWaitMs?: number;
  /** Processing time that does it alone, with nothing sent. */
  waitMs?: number;
}

interface Options {
  /** The partition whose own stream time is meant, where each has one. */
  task?: number;
  /** Each partition's own `maxDelay`, as the sides of a join have. */
  delaysMs?: readonly number[];
}

export const untilTick = (nowMs: number, intervalMs: number) => tickAfter(nowMs, intervalMs) - nowMs;

/** The length of the `wait` step in which this much processing time passes. */
export const waitStepMs = ({ settings }: Scenario, passingMs: number) =>
  Math.ceil(passingMs * (settings.replay?.speed ?? 1));

/** The watermark if nothing but a wait followed the position. */
function afterWaiting(scenario: Scenario, position: number, waitMs: number, { delaysMs }: Options): number {
  const { events, settings } = scenario;
  const timeMs = new Float64Array(position + 1);
  const what = new Uint8Array(position + 1);
  timeMs.set(events.timeMs.subarray(0, position));
  what.set(events.what?.subarray(0, position) ?? []);
  [timeMs[position], what[position]] = [waitStepMs(scenario, waitMs), Step.wait];
  return trackerAt({ settings, events: { ...events, timeMs, what } }, position + 1, delaysMs).watermarkMs;
}

/** How long until all of these partitions have been silent for the timeout. */
function untilIdle(scenario: Scenario, position: number, partitions: readonly number[]): number {
  const { settings } = scenario;
  const [events, clockMs, wanted] = [admitted(scenario), clockOf(scenario), new Set(partitions)];
  const speaks = (step: number) =>
    isEvent(events, step) || (settings.watermark.type === 'punctuated' && events.what![step] === Step.marker);
  let heard = position - 1;
  while (heard >= 0 && !(speaks(heard) && wanted.has(events.partition?.[heard] ?? 0))) heard--;
  return idleAt(settings, clockMs[Math.max(0, heard)], heard >= 0) - clockMs[position - 1];
}

/** Each try follows the whole run again, so the likely waits come first. The first that is enough is nearly always the least. */
function leastWait(likelyMs: number[], isEnough: (ms: number) => boolean): number | undefined {
  let enoughMs = [...new Set(likelyMs)].sort((a, b) => a - b).find((ms) => ms > 0 && isEnough(ms));
  if (!enoughMs || !isEnough(enoughMs - 1)) return enoughMs;
  for (let shortMs = 0; enoughMs - shortMs > 1;) {
    const middleMs: number = Math.floor((shortMs + enoughMs) / 2);
    if (isEnough(middleMs)) enoughMs = middleMs;
    else shortMs = middleMs;
  }
  return enoughMs;
}

/** For engines that wait for their slowest partition. */
function bySlowest(scenario: Scenario, position: number, targetMs: number, options: Options): Release {
  const { settings, events } = scenario;
  const { watermark, maxDelay, idleTimeout } = settings;
  // A periodic watermark goes by what was seen, but only when it is next read.
  const eager: Scenario = { events, settings: { ...settings, watermark: { type: 'bounded' } } };
  const tracker = trackerAt(scenario, position, options.delaysMs);
  const { marksMs } = 'interval' in watermark ? trackerAt(eager, position, options.delaysMs) : tracker;
  const { idle } = tracker;
  const all = [...idle.keys()];
  const active = all.filter((partition) => !idle[partition]);
  const short = active.filter((partition) => marksMs[partition] < targetMs);
  const needed = active.length ? short : [marksMs.indexOf(Math.min(...marksMs))];
  const marked = watermark.type === 'punctuated';
  const send: Release['send'] = needed.map((partition) => ({
    type: marked ? 'marker' : 'event',
    timeMs:
      marksMs[partition] >= targetMs
        ? -Infinity
        : targetMs + (marked ? 0 : (options.delaysMs?.[partition] ?? maxDelay)),
    ...(all.length > 1 && { partition }),
  }));
  const tickMs = 'interval' in watermark ? untilTick(clockOf(scenario)[position - 1], watermark.interval) : 0;
  const idleMs = idleTimeout ? [short, all].map((some) => untilIdle(scenario, position, some)) : [];
  const waitMs = leastWait(
    [tickMs, ...idleMs],
    (ms) => afterWaiting(scenario, position, ms, options) >= targetMs,
  );
  if (waitMs && waitMs <= tickMs) return { targetMs, send: [], waitMs };
  return { targetMs, send, ...(tickMs > 0 && { thenWaitMs: tickMs }), ...(waitMs && { waitMs }) };
}

function newestBefore(events: Events, timeMs: Float64Array, position: number): number {
  let newestMs = -Infinity;
  for (let step = 0; step < position; step++)
    if (isEvent(events, step)) newestMs = Math.max(newestMs, timeMs[step]);
  return newestMs;
}

function byBatches(scenario: Scenario, position: number, targetMs: number): Release {
  const { settings } = scenario;
  const events = admitted(scenario);
  const timesMs = timestampsOf(scenario);
  const timeMs = targetMs + settings.maxDelay;
  let done = position;
  while (done && !endsBatch(events, done - 1)) done--;
  const trails = isBusy(settings) && newestBefore(events, timesMs, done) < timeMs;
  const seen = newestBefore(events, timesMs, position) >= timeMs;
  return { targetMs, send: seen ? [] : [{ type: 'event', timeMs }], batches: trails ? 2 : 1 };
}

/** What would take the watermark, at a position after the first step, to a time that it is short of. */
export function releaseOf(
  scenario: Scenario,
  position: number,
  targetMs: number,
  options: Options = {},
): Release {
  const { settings } = scenario;

  switch (timekeepingOf(settings).name) {
    case 'slowest-partition':
      return bySlowest(scenario, position, targetMs, options);
    case 'micro-batches':
      return byBatches(scenario, position, targetMs);
    case 'stream-time':
      return {
        targetMs,
        send: [{ type: 'event', timeMs: targetMs, ...(hasTasks(settings) && { partition: options.task }) }],
      };
    case 'wall-clock':
      return {
        targetMs,
        send: [],
        waitMs: targetMs + wallClockLag(settings) - clockOf(scenario)[position - 1],
      };
  }
}
