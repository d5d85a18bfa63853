import { isObject } from '../json';
import { ScenarioError, refuse } from '../problem';
import { parseWith } from '../schema';
import { once } from '../cache';
import { quickEvent, refusalsOf, streamingSettings, toColumns, type Settings } from '../streaming';
import {
  SIDES,
  endSchema,
  eventSchema,
  settingsSchema,
  type JoinScenario,
  type JoinSettings,
} from './scenario';

const TWO_LANES = parseWith(streamingSettings, { window: { type: 'given' }, partitions: 2 });

/** The join as the streaming core sees it: one stream with a partition for each side. */
export const asWindows = ({ engine, join, allowedLateness }: JoinSettings): Settings => ({
  ...TWO_LANES,
  engine,
  allowedLateness,
  ...(join.type === 'window' && { window: join.window }),
});

function readStep(item: unknown, index: number) {
  const path = ['events', index];
  if (isObject(item) && 'end' in item) return parseWith(endSchema, item, path);
  const side = isObject(item) && !('partition' in item) ? SIDES.indexOf(item.side as 'left') : -1;
  const read = (side >= 0 && quickEvent(item, 'side')) || parseWith(eventSchema, item, path);
  return Object.assign(read, { partition: side });
}

const read = (list: unknown) => toColumns(list, SIDES.length, undefined, readStep);
const readOnce = once(read);

export function parseJoin(json: unknown): JoinScenario {
  const { events = [], ...settings } = parseWith(settingsSchema, json);
  const { join } = settings;
  if (join.type === 'interval' && join.lower > join.upper)
    refuse(['join', 'lower'], 'cannot be above "upper". Lower it, or swap the two.');
  if (join.type === 'interval' && settings.allowedLateness)
    refuse(['allowedLateness'], 'An interval join has no allowed lateness. Remove it, and raise "maxDelay".');
  if (settings.engine === 'flink' && settings.partitioning)
    refuse(
      ['partitioning'],
      'Flink shuffles both sides by key, so their partitioning cannot differ. Remove it, or use the textbook engine.',
    );
  const problems = refusalsOf(asWindows(settings));
  if (problems.length)
    throw new ScenarioError(problems.map(({ path, message }) => ({ path: ['join', ...path], message })));
  return { settings, events: Array.isArray(events) ? readOnce(events) : read(events) };
}
