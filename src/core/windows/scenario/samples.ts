import { parseWith } from '../../schema';
import { idOf, sourceOf, streamSchema, toColumns, type EventJson, type StreamJson } from '../../streaming';
import { writeDuration } from '../../time';
import type { WindowsJson } from './schema';

const SALES = { pasta: '5s', bread: '62s', milk: '58s', rice: '125s', eggs: '70s' };

export const fiveSales = {
  version: 1,
  kind: 'windows',
  window: { type: 'tumbling', size: '60s' },
  events: Object.entries(SALES).map(([id, time]) => ({ id, key: 'till', time })),
} satisfies WindowsJson;

/** A seeded stream written out event by event, to be edited or sent to a topic. */
export function streamEvents(stream: StreamJson, partitions = 1): EventJson[] {
  const events = toColumns([], partitions, sourceOf(parseWith(streamSchema, stream, ['stream'])));
  return Array.from(events.timeMs, (timeMs, step) => ({
    id: idOf(events, step),
    key: events.keys[events.key[step]],
    time: writeDuration(timeMs),
    arrival: writeDuration(events.arrivalMs![step]),
    partition: events.partition![step],
    value: events.value![step],
  }));
}
