import {
  ENGINES,
  clockLagOf,
  hasTasks,
  isBusy,
  lanesAt,
  moveTo,
  partitionsText,
  reachOf,
  runsInBatches,
  standsText,
  watermarkAt,
  type Move,
  type Release,
  type Settings,
  type Trace,
} from '../../streaming';
import { instant, spoken } from '../../time';
import type { Why } from '../../why';
import { capitalised, listed } from '../../words';
import type { Cause } from './causes';
import { moverText } from './moves';

/** `Bread took the watermark to 62 s`. */
export const moveText = (trace: Trace, move: Move) =>
  `${capitalised(moverText(trace, move))} took the ${ENGINES[trace.settings.engine].watermark} to ${instant(reachOf(trace, move))}`;

interface ReleaseWords {
  /** Says where something must be sent: `in partition 1`, or for a join `on the right side`. */
  where?(partitions: number[]): string;
  otherKey?: boolean;
  /** What follows "would". */
  effect?: string;
}

const inPartitions = (partitions: number[]) =>
  `in ${partitions.length > 1 ? 'each of ' : ''}${partitionsText(partitions)}`;

function sendText(settings: Settings, { send }: Release, { where = inPartitions, otherKey }: ReleaseWords) {
  const arriving = settings.clock === 'processing' ? ' arriving' : '';
  const texts = [...new Set(send.map(({ timeMs }) => timeMs))].map((timeMs) => {
    const partitions = send.flatMap((one) => (one.timeMs === timeMs ? (one.partition ?? []) : []));
    const what = send[0].type === 'marker' ? 'a marker' : `an event${otherKey ? ' of another key' : ''}`;
    const when = timeMs === -Infinity ? 'at any time' : `at ${instant(timeMs)} or later`;
    return `${what}${arriving} ${when}${partitions.length ? ` ${where(partitions)}` : ''}`;
  });
  return listed(texts);
}

/** What would release a window, in whole sentences. */
export function releaseText(settings: Settings, release: Release, words: ReleaseWords = {}): string {
  const { send, batches, thenWaitMs, waitMs } = release;
  const would = `would ${words.effect ?? 'release it'}`;
  const waiting = waitMs && `${spoken(waitMs)} more of processing time`;
  if (!send.length && waiting) return `${waiting} ${would}.`;
  if (!send.length)
    return `A new enough event has come, but Spark acts on it only at the end of ${batches === 2 ? 'the batch after this' : 'a batch'}, which ${would}.`;
  const later =
    batches === 2
      ? ', one batch later'
      : thenWaitMs
        ? ` at the next periodic reading, in ${spoken(thenWaitMs)}`
        : '';
  const sent = `${capitalised(sendText(settings, release, words))} ${would}${later}.`;
  return waiting
    ? `${sent} So would ${waiting}, as silent partitions go idle.`
    : `Waiting does not get it there. ${sent}`;
}

/** Says which of these partitions is furthest behind, and why the watermark may be ahead of it. */
export function holderText(
  trace: Trace,
  position: number,
  partitions: readonly number[],
  how = 'open',
): string {
  const lanes = lanesAt(trace, position);
  const nowMs = watermarkAt(trace, position);
  const active = partitions.filter((partition) => !lanes[partition].idle);
  if (!active.length) return 'Every partition is idle, so it stays where it is.';
  const leastMs = Math.min(...active.map((partition) => lanes[partition].watermarkMs));
  const slowest = active.filter((partition) => lanes[partition].watermarkMs === leastMs);
  const [has, holds] = slowest.length > 1 ? ['they have', 'hold'] : ['it has', 'holds'];
  const state = leastMs === -Infinity ? 'no watermark yet' : `only reached ${instant(leastMs)}`;
  const back = leastMs < nowMs ? ' A watermark never goes back, so it does not fall to that.' : '';
  return `${capitalised(partitionsText(slowest))} ${holds} it ${how}: ${has} ${state}.${back}`;
}

function ruleText(settings: Settings): string {
  const { partitions, watermark } = settings;
  if (runsInBatches(settings))
    return `Spark keeps one for all partitions, and moves it ${isBusy(settings) ? 'a batch after' : 'at the end of the batch with'} a newer event.`;
  if (watermark.type === 'periodic')
    return `It is read every ${spoken(watermark.interval)}, and rises only if a newer event has come.`;
  return `Only a newer ${watermark.type === 'punctuated' ? 'marker' : 'event'}${partitions > 1 ? ', in any partition,' : ''} moves it.`;
}

/** Explains where the watermark stands at a position, and what keeps it there. */
export function whyWatermark(trace: Trace, position: number): Why<Cause> {
  const { settings } = trace;
  const { watermark } = ENGINES[settings.engine];
  const nowMs = watermarkAt(trace, position);
  const card = (sentence: string, cause?: Cause): Why<Cause> => ({
    tone: 'watermark',
    title: `What holds the ${watermark}?`,
    sentence,
    cause,
  });
  if (hasTasks(settings))
    return card('Each partition has its own stream time, which only its own events move.', {
      type: 'events-only',
    });
  const stands = `The ${watermark} ${standsText(nowMs)}.`;
  if (!position) return card(stands);
  if (nowMs === Infinity || clockLagOf(trace) !== undefined) {
    const move = moveTo(trace, nowMs);
    return card(`${moveText(trace, move)}.`, move);
  }
  const lanes = lanesAt(trace, position);
  if (lanes.length < 2) return card(`${stands} ${ruleText(settings)}`, { type: 'held', partitions: [] });
  const partitions = lanes.flatMap((lane) => (!lane.idle && lane.watermarkMs <= nowMs ? lane.partition : []));
  const unread = !partitions.length && lanes.some(({ idle }) => !idle);
  const held = unread ? ruleText(settings) : holderText(trace, position, partitions, 'where it is');
  return card(`${stands} ${held}`, { type: 'held', partitions });
}
