import { isObject } from '../json';
import type { Starter } from '../kind';
import { readDuration } from '../time';
import { LIMITS } from './limits';
import { quickEvent, toColumns } from './read-events';
import { placeFixed } from './run/place-fixed';
import { runSteps } from './run/steps';
import type { Scenario, Settings } from './scenario';
import type { Trace } from './trace';

const USUAL = {
  version: 1,
  kind: 'windows',
  engine: 'textbook',
  clock: 'event',
  watermark: { type: 'bounded' },
  latePolicy: 'refire',
  panes: 'accumulating',
  aggregate: 'count',
} satisfies Partial<Settings>;

const msOf = (text: unknown) => (typeof text === 'string' ? readDuration(text) : undefined) ?? NaN;

/** Ordinary events in tumbling windows, with the usual settings but for the two waits and the partitions. */
function read(json: unknown): Scenario | undefined {
  if (!isObject(json) || !isObject(json.window)) return undefined;
  const {
    version,
    kind,
    window: _,
    maxDelay = '0s',
    allowedLateness = '0s',
    partitions = 1,
    events = [],
    ...more
  } = json;
  const { type, size, ...moreShape } = json.window;
  const settings = {
    ...USUAL,
    window: { type: 'tumbling', size: msOf(size), offset: 0 },
    maxDelay: msOf(maxDelay),
    allowedLateness: msOf(allowedLateness),
    partitions: Number.isInteger(partitions) ? Number(partitions) : NaN,
  } satisfies Settings;
  const steps = Array.isArray(events) ? events.map((event) => quickEvent(event)) : undefined;
  const plain =
    version === USUAL.version &&
    kind === USUAL.kind &&
    type === 'tumbling' &&
    Object.keys({ ...more, ...moreShape }).length === 0 &&
    Math.min(
      settings.window.size - 1,
      settings.maxDelay,
      settings.allowedLateness,
      settings.partitions - 1,
    ) >= 0 &&
    settings.partitions <= LIMITS.partitions &&
    steps?.every(Boolean);
  return plain ? { settings, events: toColumns(steps, settings.partitions) } : undefined;
}

export default { read, run: (scenario) => runSteps(scenario, placeFixed) } satisfies Starter<Scenario, Trace>;
