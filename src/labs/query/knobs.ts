import { withValue } from '../../core/json';
import type { QueryJson } from '../../core/query/scenario';
import { delayOf } from '../../core/query/store';
import type { QueryTrace } from '../../core/query/trace';
import { isCalendarTime, spoken, writeDuration } from '../../core/time';
import { spanOf } from '../../core/streaming';
import type { Knobs } from '../../ui/controls/knob';
import { delayKnob } from '../join/knobs';
import { writeTime } from '../windows/steps';

const MOST_KEYS = 50;

export const withSendTime = (json: QueryJson, ms: number) =>
  withValue(json, ['request', 'at'], writeTime(ms));

export function knobsOf({ request, server, store }: QueryTrace): Knobs<QueryJson> {
  const { joined, windowed, clockMs, key } = store;
  const { settings, events } = joined ?? windowed;
  const sizeMs = spanOf(windowed.settings.window);
  const short = { type: 'time', unit: 'ms', stepMs: 50, maxMs: 1500 } as const;
  const floor = server.freshnessMargin;
  const dated = isCalendarTime(clockMs[0] ?? 0);
  const keys = [...new Set([key, ...events.keys.slice(0, MOST_KEYS)])];
  return {
    'request.at': {
      type: 'time',
      label: dated ? 'Sent, after the first event' : 'Sent at',
      ms: request.at - (dated ? clockMs[0] : 0),
      maxMs: Math.ceil(((clockMs.at(-1) ?? 0) - (dated ? clockMs[0] : 0) + sizeMs) / 1000) * 1000,
      stepMs: 100,
      write: (json, ms: number) => withSendTime(json, ms + (dated ? clockMs[0] : 0)),
    },
    'request.deadline': {
      type: 'time',
      label: 'Deadline',
      ms: request.deadline,
      minMs: 100,
      maxMs: 10_000,
      stepMs: 100,
    },
    'server.fallback': {
      type: 'choice',
      label: 'If the window has not fired',
      value: server.fallback,
      options: {
        fail: 'Fail',
        'last-closed': 'Last closed window',
        ...(joined && { partial: 'Faster side alone' }),
      },
    },
    'server.wait': { type: 'switch', label: 'Wait for the watermark', checked: server.wait },
    'server.margin': server.wait && { ...short, label: 'Server’s margin', ms: server.margin },
    'server.floor': {
      type: 'switch',
      label: 'Freshness floor',
      checked: floor !== undefined,
      write: (json, on: boolean) =>
        withValue(json, ['server', 'freshnessMargin'], on ? writeDuration(sizeMs) : undefined),
    },
    'server.freshnessMargin': floor !== undefined && {
      type: 'time',
      label: 'Freshness margin',
      ms: floor,
      maxMs: 4 * sizeMs,
      hint: `Floor = ${spoken(delayOf(store))} of max delay + ${spoken(floor)} = ${spoken(store.floorMs)}.`,
    },
    'request.network': { ...short, label: 'Network, each way', ms: request.network },
    'request.attempts': { type: 'count', label: 'Attempts', value: request.attempts, min: 1, max: 4 },
    'request.backoff': request.attempts > 1 && {
      ...short,
      label: 'Pause before a retry',
      ms: request.backoff,
      maxMs: 5000,
    },
    'request.idempotent': request.attempts > 1 && {
      type: 'switch',
      label: 'Idempotent caller',
      checked: request.idempotent,
      hint: 'It keeps one entry for each window.',
    },
    'request.key': keys.length > 1 && {
      type: 'choice',
      label: 'Key',
      value: key,
      options: Object.fromEntries(keys.map((name) => [name, name])),
    },
    [joined ? 'join.window.size' : 'window.size']: {
      type: 'time',
      label: 'Window size',
      ms: sizeMs,
      minMs: 1000,
      maxMs: 60_000,
    },
    ...(joined
      ? { 'maxDelay.left': delayKnob(joined.settings, 0), 'maxDelay.right': delayKnob(joined.settings, 1) }
      : {
          maxDelay: {
            type: 'time',
            label: 'Max delay',
            ms: delayOf(store),
            maxMs: 15_000,
            tone: 'watermark',
          },
        }),
    allowedLateness: {
      type: 'time',
      label: 'Allowed lateness',
      ms: settings.allowedLateness,
      maxMs: 30_000,
      tone: 'late',
    },
  };
}
