import { asWindows } from '../../core/join/parse';
import { withValue } from '../../core/json';
import type { QueryJson } from '../../core/query/scenario';
import { isCalendarTime, spoken, writeDuration } from '../../core/time';
import { spanOf } from '../../core/streaming';
import { writeTime } from '../events/edits';
import { sideDelay } from '../join/controls';
import type { ControlOf } from '../shell/definition';
import type { QueryLab } from './state.svelte';

const MOST_KEYS = 50;
const SHORT = { type: 'time', unit: 'ms', step: 50, max: 1500 } as const;

export const withSendTime = (json: QueryJson, ms: number) =>
  withValue(json, ['request', 'at'], writeTime(ms));

/** What is asked of the stream under the request, whether that is windows or a join. */
function sourceOf({ scenario: { source } }: QueryLab) {
  const join = 'join' in source ? source.join.settings : undefined;
  const { events } = 'join' in source ? source.join : source.windows;
  const settings = 'join' in source ? asWindows(source.join.settings) : source.windows.settings;
  const delayMs = join ? Math.max(join.maxDelay.left, join.maxDelay.right) : settings.maxDelay;
  return {
    join,
    keys: events.keys,
    sizeMs: spanOf(settings.window),
    delayMs,
    latenessMs: settings.allowedLateness,
  };
}

const size = (lab: QueryLab) =>
  ({ type: 'time', label: 'Window size', value: sourceOf(lab).sizeMs, min: 1000, max: 60_000 }) as const;

const delayOfSide = (side: number) => (lab: QueryLab) => {
  const { join } = sourceOf(lab);
  return join && sideDelay(join, side);
};

export const controls = {
  'request.at': (lab) => {
    const { clockMs } = lab.trace.store;
    const fromMs = isCalendarTime(clockMs[0] ?? 0) ? clockMs[0] : 0;
    return {
      type: 'time',
      label: fromMs ? 'Sent, after the first event' : 'Sent at',
      value: lab.scenario.request.at - fromMs,
      max: Math.ceil(((clockMs.at(-1) ?? 0) - fromMs + sourceOf(lab).sizeMs) / 1000) * 1000,
      step: 100,
      write: (json, ms) => withSendTime(json, fromMs + ms),
    };
  },
  'request.deadline': ({ scenario: { request } }) => ({
    type: 'time',
    label: 'Deadline',
    value: request.deadline,
    min: 100,
    max: 10_000,
    step: 100,
  }),
  'server.fallback': ({ scenario: { server }, sides }) => ({
    type: 'choice',
    label: 'If the window has not fired',
    value: server.fallback,
    options: {
      fail: 'Fail',
      'last-closed': 'Last closed window',
      ...(sides && { partial: 'Faster side alone' }),
    },
  }),
  'server.wait': ({ scenario: { server } }) => ({
    type: 'switch',
    label: 'Wait for the watermark',
    value: server.wait,
  }),
  'server.margin': ({ scenario: { server } }) =>
    server.wait && { ...SHORT, label: 'Server’s margin', value: server.margin },
  'server.floor': (lab) => ({
    type: 'switch',
    label: 'Freshness floor',
    value: lab.scenario.server.freshnessMargin !== undefined,
    write: (json, on) =>
      withValue(json, ['server', 'freshnessMargin'], on ? writeDuration(sourceOf(lab).sizeMs) : undefined),
  }),
  'server.freshnessMargin': (lab) => {
    const [value, { sizeMs, delayMs }] = [lab.scenario.server.freshnessMargin, sourceOf(lab)];
    if (value === undefined) return undefined;
    const hint = `Floor = ${spoken(delayMs)} of max delay + ${spoken(value)} = ${spoken(delayMs + value)}.`;
    return { type: 'time', label: 'Freshness margin', value, max: 4 * sizeMs, hint };
  },
  'request.network': ({ scenario: { request } }) => ({
    ...SHORT,
    label: 'Network, each way',
    value: request.network,
  }),
  'request.attempts': ({ scenario: { request } }) => ({
    type: 'number',
    label: 'Attempts',
    value: request.attempts,
    min: 1,
    max: 4,
  }),
  'request.backoff': ({ scenario: { request } }) =>
    request.attempts > 1 && { ...SHORT, label: 'Pause before a retry', value: request.backoff, max: 5000 },
  'request.idempotent': ({ scenario: { request } }) =>
    request.attempts > 1 && {
      type: 'switch',
      label: 'Idempotent caller',
      value: request.idempotent,
      hint: 'It keeps one entry for each window.',
    },
  'request.key': (lab) => {
    const { keys } = sourceOf(lab);
    const value = lab.scenario.request.key ?? keys[0] ?? '';
    const options = Object.fromEntries([value, ...keys.slice(0, MOST_KEYS)].map((key) => [key, key]));
    return Object.keys(options).length > 1 && { type: 'choice', label: 'Key', value, options };
  },
  'window.size': (lab) => !sourceOf(lab).join && size(lab),
  'join.window.size': (lab) => sourceOf(lab).join && size(lab),
  maxDelay: (lab) => {
    const { join, delayMs } = sourceOf(lab);
    return !join && { type: 'time', label: 'Max delay', value: delayMs, max: 15_000, tone: 'watermark' };
  },
  'maxDelay.left': delayOfSide(0),
  'maxDelay.right': delayOfSide(1),
  allowedLateness: (lab) => ({
    type: 'time',
    label: 'Allowed lateness',
    value: sourceOf(lab).latenessMs,
    max: 30_000,
    tone: 'late',
  }),
} satisfies Record<string, ControlOf<QueryLab>>;
