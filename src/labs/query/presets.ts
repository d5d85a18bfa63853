import type { QueryJson } from '../../core/query/scenario';
import type { Preset } from '../lab';

const sales = (...times: number[]) => times.map((time) => ({ key: 'till', time: `${time}s` }));
const window = { type: 'tumbling', size: '10s' } as const;
const request = { at: '21s', deadline: '3s', network: '100ms' };
const steady = sales(2, 4, 7, 9, 11, 12, 13, 15, 16, 18, 19, 20, 22, 23, 25, 26, 28, 30, 31, 33, 35, 37);
const base = { window, maxDelay: '5s', request, events: steady };

const preset = (
  id: string,
  title: string,
  fields: Omit<QueryJson, 'version' | 'kind'>,
  topic?: string,
): Preset => ({
  id,
  title,
  scenario: { version: 1, kind: 'query', title, ...fields },
  view: { topic },
});

const on = (side: 'left' | 'right', ...times: number[]) =>
  sales(...times).map((event) => ({ ...event, side }));
const lastClosed = { margin: '200ms', fallback: 'last-closed' } as const;

const scenarios = {
  stale: { ...base, server: lastClosed },
  fast: { ...base, server: { wait: false } },
  floor: {
    ...base,
    request: { ...request, at: '41s' },
    server: { ...lastClosed, freshnessMargin: '11s' },
    events: steady.slice(0, 14),
  },
  retry: {
    ...base,
    allowedLateness: '6s',
    request: {
      at: '22300ms',
      deadline: '3s',
      network: '600ms',
      attempts: 2,
      backoff: '1500ms',
      idempotent: false,
    },
    server: { margin: '200ms' },
    events: steady.toSpliced(16, 0, ...sales(17)),
  },
  join: {
    names: { left: 'orders', right: 'payments' },
    join: { type: 'window', window },
    request,
    server: { margin: '200ms', fallback: 'partial' },
    events: [
      ...on('left', 4),
      ...on('right', 7),
      ...on('left', 11),
      ...on('right', 13),
      ...on('left', 14, 17, 19, 22, 25),
      ...on('right', 27),
    ],
  },
  // The topic that the windows lab fills.
  topic: {
    window: { type: 'tumbling', size: '60s' },
    allowedLateness: '5s',
    request: { ...request, at: '121s' },
    server: lastClosed,
    events: Object.entries({ pasta: 5, bread: 62, milk: 58, rice: 125, eggs: 70 }).map(([id, time]) => ({
      id,
      ...sales(time)[0],
    })),
  },
} as const;

export default [
  preset('stale', 'A 3 s deadline, a watermark 5 s behind', scenarios.stale),
  preset('topic', 'Query your own topic', scenarios.topic, 'sales'),
  preset('fail-fast', 'Fail fast', scenarios.fast),
  preset('floor', 'A stalled stream meets the freshness floor', scenarios.floor),
  preset('retry', 'A retry and a revised row count twice', scenarios.retry),
  preset('join', 'A join answers from its faster side', scenarios.join),
] satisfies Preset[];
