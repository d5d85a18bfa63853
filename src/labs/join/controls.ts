import { sideName, SIDES, type JoinJson, type JoinSettings } from '../../core/join/scenario';
import { withValue } from '../../core/json';
import { capitalised } from '../../core/words';
import type { ControlOf } from '../shell/definition';
import type { JoinLab } from './state.svelte';

const RULES = {
  tumbling: { type: 'window', window: { type: 'tumbling', size: '60s' } },
  sliding: { type: 'window', window: { type: 'sliding', size: '60s', step: '30s' } },
  session: { type: 'window', window: { type: 'session', gap: '30s' } },
  interval: { type: 'interval', lower: '0s', upper: '30s' },
} as const;

const span = (label: string, value: number, max: number, min = 0) =>
  ({ type: 'time', label, value, min, max }) as const;
const ofSide = (settings: JoinSettings, side: number, what: string) =>
  `${capitalised(sideName(settings, side))}: ${what}`;
const shapeOf = ({ scenario: { settings } }: JoinLab) =>
  settings.join.type === 'window' ? settings.join.window : undefined;

export const sideDelay = (settings: JoinSettings, side: number) =>
  ({
    ...span(ofSide(settings, side, 'max delay'), settings.maxDelay[SIDES[side]], 60_000),
    tone: 'watermark',
  }) as const;

const partitions =
  (side: number): ControlOf<JoinLab> =>
  ({ scenario: { settings } }) =>
    settings.partitioning && {
      type: 'number',
      label: ofSide(settings, side, 'partitions'),
      value: settings.partitioning[SIDES[side]].partitions,
      min: 1,
      max: 6,
    };

const partitioner =
  (side: number): ControlOf<JoinLab> =>
  ({ scenario: { settings } }) =>
    settings.partitioning && {
      type: 'choice',
      label: ofSide(settings, side, 'partitioner'),
      value: settings.partitioning[SIDES[side]].partitioner,
      options: { murmur2: 'murmur2 (Java)', crc32: 'crc32 (librdkafka)' },
    };

export const controls = {
  join: (lab) => ({
    type: 'choice',
    label: 'Join',
    value: shapeOf(lab)?.type ?? 'interval',
    options: {
      tumbling: 'Tumbling windows',
      sliding: 'Sliding windows',
      session: 'Sessions',
      interval: 'Interval',
    },
    write: (json: JoinJson, rule: keyof typeof RULES) =>
      withValue(
        { ...json, join: RULES[rule] },
        ['allowedLateness'],
        rule === 'interval' ? undefined : json.allowedLateness,
      ),
  }),
  'join.window.size': (lab) => {
    const shape = shapeOf(lab);
    return shape && 'size' in shape && span('Size', shape.size, 180_000, 1000);
  },
  'join.window.step': (lab) => {
    const shape = shapeOf(lab);
    return shape?.type === 'sliding' && span('Step', shape.step, shape.size, 1000);
  },
  'join.window.gap': (lab) => {
    const shape = shapeOf(lab);
    return shape?.type === 'session' && span('Gap', shape.gap, 60_000, 1000);
  },
  'join.lower': ({ scenario: { settings } }) =>
    settings.join.type === 'interval' && span('Lower bound', settings.join.lower, 60_000, -60_000),
  'join.upper': ({ scenario: { settings }, sides }) =>
    settings.join.type === 'interval' && {
      ...span('Upper bound', settings.join.upper, 120_000),
      hint: `Bounds on the time from ${sides[0]} to ${sides[1]}, both inclusive.`,
    },
  'maxDelay.left': ({ scenario }) => sideDelay(scenario.settings, 0),
  'maxDelay.right': ({ scenario }) => sideDelay(scenario.settings, 1),
  allowedLateness: (lab) =>
    shapeOf(lab) && {
      ...span('Allowed lateness', lab.scenario.settings.allowedLateness, 60_000),
      tone: 'late',
    },
  partitioning: ({ scenario }) => ({
    type: 'switch',
    label: 'Set each side’s partitioning',
    value: !!scenario.settings.partitioning,
    write: (json, on) =>
      withValue(
        json,
        ['partitioning'],
        on ? { left: { partitions: 3 }, right: { partitions: 3 } } : undefined,
      ),
  }),
  'partitioning.left.partitions': partitions(0),
  'partitioning.left.partitioner': partitioner(0),
  'partitioning.right.partitions': partitions(1),
  'partitioning.right.partitioner': partitioner(1),
} satisfies Record<string, ControlOf<JoinLab>>;
