import { withValue } from '../../core/json';
import type { EventJson, StepJson } from '../../core/streaming';
import { streamEvents } from '../../core/windows/scenario/samples';
import type { WindowsJson } from '../../core/windows/scenario/schema';
import { lastPlace } from './steps';

/** The same scenario with its stream listed under `events`. */
export function writtenOut(json: WindowsJson): WindowsJson {
  const { stream, events = [], ...rest } = json;
  if (!stream) return json;
  const listed = streamEvents(stream, json.partitions).map((event, step) => ({
    ...event,
    id: `s${step}`,
    label: event.id,
  }));
  return { ...rest, events: [...listed, ...events] };
}

type Change = (list: readonly StepJson[], index: number) => readonly StepJson[];

function changing(json: WindowsJson, step: number, change: Change): WindowsJson {
  const source = step < (json.stream?.count ?? 0) ? writtenOut(json) : json;
  return { ...source, events: change(source.events ?? [], step - (source.stream?.count ?? 0)) };
}

export const withStep = (json: WindowsJson, added: StepJson, at = Infinity) =>
  changing(json, at, (list, index) => list.toSpliced(Math.min(index, lastPlace(list)), 0, added));

export const withoutStep = (json: WindowsJson, step: number) =>
  changing(json, step, (list, index) => list.toSpliced(index, 1));

export const withField = (json: WindowsJson, step: number, field: string, value: unknown) =>
  changing(json, step, (list, index) => withValue(list, [index, field], value));

/** Batches and arrival times belong to places in the order, so they stay behind when a step moves. */
export const reordered = (json: WindowsJson, from: number, to: number) =>
  changing(json, Math.min(from, to), (list, first) => {
    const shift = first - Math.min(from, to);
    const moved = list.toSpliced(from + shift, 1).toSpliced(to + shift, 0, list[from + shift]);
    return moved.map((step, index) => {
      if (step === list[index] || !('time' in step && 'time' in list[index])) return step;
      const { batch, arrival } = list[index] as EventJson;
      return withValue(withValue(step, ['batch'], batch), ['arrival'], arrival);
    });
  });
