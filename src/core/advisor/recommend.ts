import { finish } from '../kind';
import { writeDuration } from '../time';
import type { Events } from '../windows/events';
import { withColumns } from '../windows/parse';
import { countBelow } from '../windows/position';
import { runWindows } from '../windows/run/run';
import type { SettingsJson } from '../windows/scenario';
import { totalsOf } from '../windows/totals';
import { curveOf, waitToKeep, type Curve } from '../windows/waiting';

export interface Wish {
  sizeMs: number;
  /** The share of events that must be counted, from 0 to 1. */
  keep: number;
}

const USUAL_SHARES = [0.9, 0.99, 0.999, 0.9999, 1];
const CURVE_POINTS = 300;

export const tumbling = (sizeMs: number): SettingsJson => ({
  version: 1,
  kind: 'windows',
  window: { type: 'tumbling', size: writeDuration(sizeMs) },
});

/** What a window drops does not depend on keys, and without them a run has far fewer windows to keep. */
export const withoutKeys = ({ timeMs, partition, arrivalMs, labels }: Events): Events => ({
  timeMs,
  key: new Int32Array(timeMs.length),
  keys: [''],
  partition,
  arrivalMs,
  labels,
});

export const runOf = (settings: SettingsJson, events: Events) =>
  finish(runWindows(withColumns(settings, events)));

/** Runs the wait under one watermark for all partitions. No engine's own watermark is ahead of that one. */
export function tryWait(events: Events, sizeMs: number, waitMs: number) {
  const trace = runOf(
    { ...tumbling(sizeMs), maxDelay: writeDuration(waitMs) },
    { ...events, partition: undefined },
  );
  const { events: count, dropped } = totalsOf(trace);
  return { events: count, kept: count - dropped, dropped };
}

/** Enough of the curve to draw it: even steps of waiting up to `reachMs`, and its end. */
function thinned({ waitMs, kept }: Curve, reachMs: number) {
  const spaced = Array.from(
    { length: CURVE_POINTS },
    (_, point) => countBelow(waitMs, (point * reachMs) / (CURVE_POINTS - 1) + 1) - 1,
  );
  const points = waitMs.length <= CURVE_POINTS ? waitMs.keys() : new Set([...spaced, waitMs.length - 1]);
  return Array.from(points, (point) => ({ waitMs: waitMs[point], kept: kept[point] }));
}

/** The least wait that keeps the share, read from the curve and then run. */
export function recommend(events: Events, { sizeMs, keep }: Wish) {
  const curve = curveOf(runOf(tumbling(sizeMs), { ...events, partition: undefined }));
  const waitMs = waitToKeep(curve, keep);
  const run = tryWait(events, sizeMs, waitMs);
  const reachMs = Math.max(1.5 * waitMs, Math.min(4 * waitMs || 1000, 1.1 * curve.waitMs.at(-1)!), 1000);
  const shares = [...new Set([...USUAL_SHARES, keep])].sort((a, b) => a - b);
  return {
    recommendation: { keep, waitMs, ...run, verified: run.kept >= keep * run.events - 1e-6 },
    waits: shares.map((share) => ({ keep: share, waitMs: waitToKeep(curve, share) })),
    curve: { reachMs, points: thinned(curve, reachMs) },
  };
}
