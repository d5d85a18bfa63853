import { capacityPerSecond } from '../../core/overload/scenario';
import type { Trace } from '../../core/overload/trace';
import { lengthText } from '../../core/overload/why';
import { millis, seconds } from '../../core/time';
import { percent } from '../../core/words';
import { amount } from './words';

export interface Line {
  label: string;
  values: readonly number[];
  look: 'good' | 'ink' | 'thin' | 'queue' | 'wasted';
  /** The values that it is stacked on. */
  on?: readonly number[];
}

export interface Chart {
  title: string;
  /** The first is the one that the last run leaves a ghost of. */
  lines: Line[];
  /** A level to judge the lines by. */
  rule?: { label: string; value: number };
  format: (value: number) => string;
  tick?: (value: number) => string;
  top?: number;
  /** It plots a count. Its caption gives the count at the playhead, and the highest until then. */
  counts?: boolean;
}

/** By panel name. */
export const charts: Record<'goodput' | 'latency' | 'length' | 'waste', (trace: Trace) => Chart> = {
  goodput: ({ series, scenario }) => ({
    title: 'Goodput a second',
    lines: [
      { label: 'in time', values: series.goodput, look: 'good' },
      { label: 'sent', values: series.sent, look: 'thin' },
    ],
    rule: { label: 'capacity', value: capacityPerSecond(scenario) },
    format: amount,
  }),
  latency: ({ series, scenario }) => ({
    title: 'Latency',
    lines: [
      { label: 'median', values: series.medianMs, look: 'ink' },
      { label: 'slowest 1%', values: series.p99Ms, look: 'thin' },
    ],
    rule: { label: 'timeout', value: scenario.client.timeout },
    format: lengthText,
    tick: (ms) => (ms > 0 && ms < 100 ? millis(ms) : seconds(ms)),
  }),
  length: ({ series }) => ({
    title: 'Queue length',
    lines: [{ label: 'longest', values: series.queue, look: 'queue' }],
    format: amount,
    counts: true,
  }),
  waste: ({ series }) => ({
    title: 'Wasted work',
    lines: [
      { label: 'useful', values: series.useful, look: 'good' },
      { label: 'wasted', values: series.wasted, look: 'wasted', on: series.useful },
    ],
    format: percent,
    top: 1,
  }),
};

/** Tenths of a pixel as whole numbers, which turn into text several times faster than fractions. */
const tenths = (pixels: number) => `${Math.round(pixels * 10)}e-1`;

/** A line through points, broken where one has no value. A lone point shows as a dot. */
export function linePath(xs: readonly number[], ys: readonly number[]): string {
  let path = '';
  for (let at = 0; at < ys.length; at++) {
    if (Number.isNaN(ys[at])) continue;
    const point = `${tenths(xs[at])} ${tenths(ys[at])}`;
    path += at === 0 || Number.isNaN(ys[at - 1]) ? `M${point}h0` : `L${point}`;
  }
  return path;
}
