import { withValue } from '../../core/json';
import type { ScenarioJson } from '../../core/kind';
import { isCalendarTime, writeDuration } from '../../core/time';
import type { EventJson, StepJson } from '../../core/streaming';
import { streamEvents } from '../../core/windows/scenario/samples';
import type { WindowsJson } from '../../core/windows/scenario/schema';

/** What the scenarios of the windows, join and query labs have in common. */
export type EventsJson = ScenarioJson & Pick<WindowsJson, 'events' | 'stream' | 'partitions'>;

/** A seeded stream up to this long is written out event by event when one of its events is edited. */
export const MOST_WRITTEN_OUT = 10_000;

export const writeTime = (ms: number) =>
  ms > 0 && isCalendarTime(ms) ? new Date(ms).toISOString() : writeDuration(ms);

const lastPlace = (list: readonly StepJson[]) => list.length - Number('end' in (list.at(-1) ?? {}));

/** Adds steps after the others, but before the end of input. */
export const appended = (list: readonly StepJson[] = [], steps: readonly StepJson[]) => {
  const place = lastPlace(list);
  return [...list.slice(0, place), ...steps, ...list.slice(place)];
};

/** The same scenario with its stream listed under `events`. */
export function writtenOut<Json extends EventsJson>(json: Json): Json {
  const { stream, events = [] } = json;
  if (!stream) return json;
  const listed = streamEvents(stream, json.partitions).map((event, step) => ({
    ...event,
    id: `s${step}`,
    label: event.id,
  }));
  return { ...withValue(json, ['stream'], undefined), events: [...listed, ...events] };
}

type Change = (list: readonly StepJson[], index: number) => readonly StepJson[];

function changing<Json extends EventsJson>(json: Json, step: number, change: Change): Json {
  const source = step < (json.stream?.count ?? 0) ? writtenOut(json) : json;
  return { ...source, events: change(source.events ?? [], step - (source.stream?.count ?? 0)) };
}

export const withStep = <Json extends EventsJson>(json: Json, added: StepJson, at = Infinity) =>
  changing(json, at, (list, index) => list.toSpliced(Math.min(index, lastPlace(list)), 0, added));

export const withoutStep = <Json extends EventsJson>(json: Json, step: number) =>
  changing(json, step, (list, index) => list.toSpliced(index, 1));

export const withField = <Json extends EventsJson>(json: Json, step: number, field: string, value: unknown) =>
  changing(json, step, (list, index) => withValue(list, [index, field], value));

/** Batches and arrival times belong to places in the order, so they stay behind when a step moves. */
export const reordered = <Json extends EventsJson>(json: Json, from: number, to: number) =>
  changing(json, Math.min(from, to), (list, first) => {
    const shift = first - Math.min(from, to);
    const moved = list.toSpliced(from + shift, 1).toSpliced(to + shift, 0, list[from + shift]);
    return moved.map((step, index) => {
      if (step === list[index] || !('time' in step && 'time' in list[index])) return step;
      const { batch, arrival } = list[index] as EventJson;
      return withValue(withValue(step, ['batch'], batch), ['arrival'], arrival);
    });
  });
