import { latest } from '../../cache';
import { ScenarioError, refuse } from '../../problem';
import { parseWith } from '../../schema';
import {
  LIMITS,
  quickEvent,
  refusalsOf,
  sourceOf,
  stepSchemas,
  toColumns,
  whatIs,
  type Events,
  type Scenario,
  type Stream,
} from '../../streaming';
import { counted } from '../../words';
import { settingsSchema, type SettingsJson } from './schema';

const readStep = (item: unknown, index: number) =>
  quickEvent(item) ?? parseWith(stepSchemas[whatIs(item)], item, ['events', index]);

const NONE: unknown[] = [];
const cached = latest<Events>();

/** The columns of a scenario's steps. A slider leaves the list's identity alone, so it is read once. */
function readEvents(list: unknown = NONE, partitions: number, stream?: Stream): Events {
  const read = () => toColumns(list, partitions, stream && sourceOf(stream), readStep);
  return Array.isArray(list) ? cached(list, [partitions, stream], read) : read();
}

function parseSettings(json: unknown) {
  const { events, ...settings } = parseWith(settingsSchema, json);
  const problems = refusalsOf(settings);
  if (problems.length) throw new ScenarioError(problems);
  return { settings, events };
}

export function parseWindows(json: unknown): Scenario {
  const { settings, events } = parseSettings(json);
  return { settings, events: readEvents(events, settings.partitions, settings.stream) };
}

/** A scenario over events that are columns already. Their times must be whole milliseconds. */
export function withColumns(json: SettingsJson, events: Events): Scenario {
  const { settings } = parseSettings(json);
  if (events.timeMs.length > LIMITS.columnEvents)
    refuse(['events'], `can hold at most ${counted(LIMITS.columnEvents, 'event')}. Use a shorter sample.`);
  if (events.partition?.some((partition) => partition >= settings.partitions))
    refuse(['partitions'], 'must be above the highest partition of any event.');
  return { settings, events };
}
