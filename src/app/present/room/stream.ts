import { finish } from '../../../core/kind';
import { writeDuration } from '../../../core/time';
import type { Tone, Why } from '../../../core/why';
import { runWindows, type Events } from '../../../core/streaming';
import { withColumns } from '../../../core/windows/scenario/parse';
import type { SettingsJson } from '../../../core/windows/scenario/schema';
import { whyEvent } from '../../../core/windows/why/event';
import type { Receipt, RoomSettings } from '../../../protocol/room';

type Rules = Pick<RoomSettings, 'sizeMs' | 'maxDelayMs' | 'latenessMs'>;
type Sold = readonly [timeMs: number, item: string, ...rest: unknown[]];

export const jsonOf = ({ sizeMs, maxDelayMs, latenessMs }: Rules): SettingsJson => ({
  version: 1,
  kind: 'windows',
  window: { type: 'tumbling', size: writeDuration(sizeMs) },
  maxDelay: writeDuration(maxDelayMs),
  allowedLateness: writeDuration(latenessMs),
});

/** The shop counts all its tills together, under one key. */
export function columnsOf(sales: readonly Sold[]): Events {
  const timeMs = new Float64Array(sales.length);
  sales.forEach(([ms], step) => (timeMs[step] = ms));
  return { timeMs, key: new Int32Array(sales.length), keys: [''], labels: sales.map(([, item]) => item) };
}

export const runOf = (rules: Rules, sales: readonly Sold[]) =>
  finish(runWindows(withColumns(jsonOf(rules), columnsOf(sales))));

export const OUTCOMES = { 'on-time': 'on time', late: 'late, counted', dropped: 'dropped' } as const;
export type Outcome = keyof typeof OUTCOMES & Tone;

/**
 * Judges one till's sales as the projector does, without the rest of the room's.
 * Before each sale goes a stand-in for the newest event that the room had seen by then.
 */
export function judgeOwn(rules: Rules, receipts: readonly Receipt[]): Why[] {
  const sales: Sold[] = [];
  const steps = receipts.map(({ timeMs, item, newestMs }) => {
    if (newestMs !== undefined) sales.push([newestMs, '']);
    return sales.push([timeMs, item]) - 1;
  });
  const trace = runOf(rules, sales);
  return steps.map((step) => whyEvent(trace, step, { credits: false }));
}
