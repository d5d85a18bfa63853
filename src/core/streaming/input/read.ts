import { isObject } from '../../json';
import { refuse } from '../../problem';
import { MAX_TIME_MS, readTime } from '../../time';
import { counted, quoted } from '../../words';
import { Step, stepOf, type Events, type Span } from '../model/events';
import { LIMITS } from '../model/limits';
import type { Source } from './generate';

/** Any step, with its times in milliseconds. */
interface Read {
  id?: string;
  label?: string;
  key?: string;
  time?: number;
  wait?: number;
  partition?: number;
  arrival?: number;
  value?: number;
  batch?: number;
  watermark?: number;
  windows?: { start: number; end: number }[];
}

const PLAIN_TIME = /^\d{1,11}m?s$/;

function quickTime(text: unknown): number | undefined {
  if (typeof text !== 'string') return undefined;
  return PLAIN_TIME.test(text) ? parseInt(text) * (text.endsWith('ms') ? 1 : 1000) : readTime(text);
}

/** Reads an ordinary, valid event. Anything else is left to the schema, which also words the message. */
export function quickEvent(item: unknown, alsoKnown = 'batch'): Read | undefined {
  if (!isObject(item)) return undefined;
  for (const field in item) {
    const value = item[field];
    const isCount = Number.isSafeInteger(value) && (value as number) >= 0;
    if (field === 'id' || field === 'key' || field === 'label') {
      if (typeof value !== 'string' || value.length > LIMITS.textLength) return undefined;
    } else if (field === 'partition') {
      if (!isCount || (value as number) >= LIMITS.partitions) return undefined;
    } else if (field === 'value') {
      if (!Number.isFinite(value)) return undefined;
    } else if (field === alsoKnown) {
      if (field === 'batch' && !isCount) return undefined;
    } else if (field !== 'time' && field !== 'arrival') return undefined;
  }
  const { id, label, key, partition, value, batch } = item as Read;
  const time = quickTime(item.time);
  const arrival = quickTime(item.arrival);
  if (time === undefined || (arrival === undefined && item.arrival !== undefined)) return undefined;
  return { id, label, key, time, partition, arrival, value, batch };
}

export function whatIs(item: unknown): number {
  if (!isObject(item) || 'time' in item) return Step.event;
  if ('wait' in item) return Step.wait;
  if ('end' in item) return Step.end;
  return 'watermark' in item ? Step.marker : Step.event;
}

function spansOf(windows: NonNullable<Read['windows']>, index: number): Span[] {
  const path = ['events', index, 'windows'];
  if (windows.length > LIMITS.windowsPerEvent)
    refuse(path, `can hold at most ${counted(LIMITS.windowsPerEvent, 'window')}.`);
  const distinct = new Map(
    windows.map(({ start, end }) => [`${start} ${end}`, { startMs: start, endMs: end }]),
  );
  const empty = windows.findIndex(({ start, end }) => end <= start);
  if (empty >= 0) refuse([...path, empty, 'end'], 'must be after the start.');
  return [...distinct.values()].sort((a, b) => a.endMs - b.endMs);
}

/** `read` checks each step of the list, unless they are read already. */
export function toColumns(
  list: unknown,
  partitions: number,
  stream?: Source,
  read = (item: unknown, _index: number) => item as Read,
): Events {
  if (!Array.isArray(list)) refuse(['events'], `cannot be ${quoted(list)}. Write a list.`);
  const first = stream?.count ?? 0;
  const length = first + list.length;
  if (length > LIMITS.events)
    refuse(['events'], `can hold at most ${counted(LIMITS.events, 'event')}. Use a shorter sample.`);
  const blank = () => new Float64Array(length).fill(NaN);
  const keys = new Map<string, number>();
  const keyOf = (name: string) => keys.get(name) ?? keys.set(name, keys.size).size - 1;
  const ids = new Array<string | undefined>(list.length && length);
  const labels = ids.slice();
  const filled = {
    timeMs: new Float64Array(length),
    key: new Int32Array(length),
    partition: new Int32Array(length),
    arrivalMs: blank(),
    value: blank(),
  };
  const events: Events = { ...filled, keys: [], ids, labels };
  stream?.fill(partitions, filled, keyOf);

  const seen = new Set<string>();
  let [batch, waitedMs] = [0, 0];
  for (let index = 0, step = first; step < length; index++, step++) {
    const item = read(list[index], index);
    const what = item.time === undefined ? whatIs(item) : Step.event;
    const { id, partition = 0 } = item;
    const fault = (field: string, message: string) => refuse(['events', index, field], message);
    if (id !== undefined && seen.size === seen.add(id).size)
      fault('id', `${quoted(id)} is used twice. Give each event its own id; a "label" may repeat.`);
    if (partition >= partitions)
      fault('partition', `must be below "partitions", which is ${partitions}. Lower it, or add partitions.`);
    if (what === Step.end && step < length - 1) fault('end', 'must be the last step: no input follows it.');
    if ((waitedMs += item.wait ?? 0) > MAX_TIME_MS)
      fault('wait', 'is too long. Wait under 7,000 years in all.');
    if (what) (events.what ??= new Uint8Array(length))[step] = what;
    else filled.key[step] = keyOf(item.key ?? '');
    if (keys.size > LIMITS.keys)
      fault('key', `is one too many: the limit is ${counted(LIMITS.keys, 'key')}.`);
    ids[step] = id;
    labels[step] = item.label;
    filled.timeMs[step] = item.time ?? item.wait ?? item.watermark ?? 0;
    filled.partition[step] = partition;
    filled.arrivalMs[step] = item.arrival ?? NaN;
    filled.value[step] = item.value ?? NaN;
    if (item.watermark !== undefined) (events.markerMs ??= blank())[step] = item.watermark;
    if (item.windows) ((events.given ??= []) as Span[][])[step] = spansOf(item.windows, index);
    if (item.batch !== undefined) {
      if (item.batch < batch) fault('batch', `cannot fall. Write ${batch} or more.`);
      (events.batch ??= blank())[step] = batch = item.batch;
    }
  }
  for (const id of seen) {
    // Steps with no id are known by their number, which no other step may take.
    if (id[0] !== '#' || Number(id.slice(1)) >= length || ids[Number(id.slice(1))] !== undefined) continue;
    if (/^#(0|[1-9]\d*)$/.test(id))
      refuse(
        ['events', stepOf(events, id) - first, 'id'],
        `${quoted(id)} names step ${id.slice(1)}. Choose another.`,
      );
  }
  events.keys = [...keys.keys()];
  return events;
}
