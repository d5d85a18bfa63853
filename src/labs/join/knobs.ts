import { sideName, SIDES, type JoinJson, type JoinSettings } from '../../core/join/scenario';
import { withValue } from '../../core/json';
import { capitalised } from '../../core/words';
import type { Knobs } from '../../ui/controls/knob';

const RULES = {
  tumbling: { type: 'window', window: { type: 'tumbling', size: '60s' } },
  sliding: { type: 'window', window: { type: 'sliding', size: '60s', step: '30s' } },
  session: { type: 'window', window: { type: 'session', gap: '30s' } },
  interval: { type: 'interval', lower: '0s', upper: '30s' },
} as const;

const span = (label: string, ms: number, maxMs: number, minMs = 0) =>
  ({ type: 'time', label, ms, minMs, maxMs }) as const;

export const delayKnob = (settings: JoinSettings, side: number) =>
  ({
    ...span(`${capitalised(sideName(settings, side))}: max delay`, settings.maxDelay[SIDES[side]], 60_000),
    tone: 'watermark',
  }) as const;

function producerKnobs(settings: JoinSettings, side: number): Knobs<JoinJson> {
  const producer = settings.partitioning?.[SIDES[side]];
  const [path, name] = [`partitioning.${SIDES[side]}`, capitalised(sideName(settings, side))];
  if (!producer) return {};
  return {
    [`${path}.partitions`]: {
      type: 'count',
      label: `${name}: partitions`,
      value: producer.partitions,
      min: 1,
      max: 6,
    },
    [`${path}.partitioner`]: {
      type: 'choice',
      label: `${name}: partitioner`,
      value: producer.partitioner,
      options: { murmur2: 'murmur2 (Java)', crc32: 'crc32 (librdkafka)' },
    },
  };
}

export function knobsOf(settings: JoinSettings): Knobs<JoinJson> {
  const { join } = settings;
  const shape = join.type === 'window' && join.window;
  return {
    join: {
      type: 'choice',
      label: 'Join',
      value: shape ? shape.type : 'interval',
      options: {
        tumbling: 'Tumbling windows',
        sliding: 'Sliding windows',
        session: 'Sessions',
        interval: 'Interval',
      },
      write: (json, rule: keyof typeof RULES) =>
        withValue(
          { ...json, join: RULES[rule] },
          ['allowedLateness'],
          rule === 'interval' ? undefined : json.allowedLateness,
        ),
    },
    'join.window.size': shape && 'size' in shape && span('Size', shape.size, 180_000, 1000),
    'join.window.step': shape && 'step' in shape && span('Step', shape.step, shape.size, 1000),
    'join.window.gap': shape && 'gap' in shape && span('Gap', shape.gap, 60_000, 1000),
    'join.lower': join.type === 'interval' && span('Lower bound', join.lower, 60_000, -60_000),
    'join.upper': join.type === 'interval' && {
      ...span('Upper bound', join.upper, 120_000),
      hint: `Bounds on the time from ${sideName(settings, 0)} to ${sideName(settings, 1)}, both inclusive.`,
    },
    'maxDelay.left': delayKnob(settings, 0),
    'maxDelay.right': delayKnob(settings, 1),
    allowedLateness: shape && { ...span('Allowed lateness', settings.allowedLateness, 60_000), tone: 'late' },
    partitioning: {
      type: 'switch',
      label: 'Set each side’s partitioning',
      checked: !!settings.partitioning,
      write: (json, on: boolean) =>
        withValue(
          json,
          ['partitioning'],
          on ? { left: { partitions: 3 }, right: { partitions: 3 } } : undefined,
        ),
    },
    ...producerKnobs(settings, 0),
    ...producerKnobs(settings, 1),
  };
}
