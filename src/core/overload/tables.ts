import { seconds } from '../time';
import { percent } from '../words';
import { stalledSpanOf } from './recovery';
import type { Series } from './series';
import type { Trace } from './trace';
import { clockText, FATE_WORDS, lengthText, originText } from './why';

const rate = (perSecond: number) => Math.round(perSecond * 10) / 10;
const latency = (ms: number) => (Number.isNaN(ms) ? '–' : lengthText(ms));

export const SERIES_COLUMNS = [
  'Until',
  'Sent/s',
  'Goodput/s',
  'Shed/s',
  'Median',
  'p99',
  'Longest queue',
  'Useful work',
  'Wasted work',
];

export const seriesRow = (series: Series, bucket: number) => [
  clockText(series.endsMs[bucket]),
  rate(series.sent[bucket]),
  rate(series.goodput[bucket]),
  rate(series.shed[bucket]),
  latency(series.medianMs[bucket]),
  latency(series.p99Ms[bucket]),
  series.queue[bucket],
  percent(series.useful[bucket]),
  percent(series.wasted[bucket]),
];

export const REQUEST_COLUMNS = ['Of', 'Sent', 'Waited', 'Work', 'Result'];

/** A request as things stand at `atMs`. */
export function requestRow(trace: Trace, request: number, atMs: number) {
  const { sentMs, takenMs, endMs, fate } = trace.requests;
  const waitedUntilMs = Math.min(takenMs[request], atMs);
  const under = takenMs[request] > atMs ? 'in the queue' : 'being served';
  return [
    originText(trace, request),
    clockText(sentMs[request]),
    lengthText(waitedUntilMs - sentMs[request]),
    lengthText(Math.min(endMs[request], atMs) - waitedUntilMs),
    endMs[request] > atMs ? under : FATE_WORDS[fate[request]],
  ];
}

export const tenthsText = (ms: number) => seconds(Math.round(ms / 100) * 100);

/** "Never" is kept for a run in which nothing succeeds again and the queue is at its longest in the end. */
export function recoveryText({ scenario, totals, series }: Pick<Trace, 'scenario' | 'totals' | 'series'>) {
  const { toMs } = stalledSpanOf(scenario);
  if (totals.recoveryMs !== null) return tenthsText(totals.recoveryMs);
  if (toMs >= scenario.duration) return 'still stalled';
  const stuck = (totals.lastSuccessMs ?? 0) < toMs && series.queue.at(-1) === totals.peakQueue;
  return stuck ? 'never' : `not in ${tenthsText(scenario.duration - toMs)}`;
}
