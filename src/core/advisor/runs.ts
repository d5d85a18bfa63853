import { finish } from '../kind';
import { writeDuration } from '../time';
import { curveOf, runWindows, totalsOf, waitToKeep, type Events } from '../streaming';
import { withColumns } from '../windows/scenario/parse';
import type { SettingsJson } from '../windows/scenario/schema';
import type { Wish } from './recommend';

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

/** Runs under one watermark for all partitions. No engine's own watermark is ahead of that one. */
const strictRun = (events: Events, sizeMs: number, waitMs: number) =>
  runOf({ ...tumbling(sizeMs), maxDelay: writeDuration(waitMs) }, { ...events, partition: undefined });

export function tryWait(events: Events, sizeMs: number, waitMs: number) {
  const { events: count, dropped } = totalsOf(strictRun(events, sizeMs, waitMs));
  return { events: count, kept: count - dropped, dropped };
}

/** The least wait that keeps the share of these very events, with the edges where they happen to be. */
export const leastWaitOf = (events: Events, { sizeMs, keep }: Wish) =>
  waitToKeep(curveOf(strictRun(events, sizeMs, 0)), keep);
