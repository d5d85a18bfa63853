import type { Imported } from '../../import/collector';
import type { Role } from '../../import/options';
import { listed, quoted } from '../../words';
import type { Settings } from '../scenario';
import { canonicalZone } from '../zone';
import { present } from './source';

/** The names that lead to a field of a record's JSON. */
export type FieldPath = readonly string[];

/** A number since 1970, whose point moves right by `digits` to give milliseconds; or ISO text. */
type Spelling = { type: 'epoch'; digits: number } | { type: 'zoned' } | { type: 'local'; zone: string };

/** How events lie in the Kafka topic that printed code reads. */
export interface Records {
  time: (Spelling & { path: FieldPath }) | 'timestamp';
  key: FieldPath | 'record' | 'none';
  value: FieldPath;
  /** Set where one key's events may be in several partitions: the event time that a backlog is known to span. */
  scattered?: { spanMs: number };
  /** What the sample shows that the code does not read as the advisor did. */
  doubts?: string[];
}

export const PLAIN_RECORDS: Records = {
  time: { path: ['time'], type: 'epoch', digits: 0 },
  key: 'record',
  value: ['value'],
};

const EPOCH_UNITS = new Map([
  [0, 'milliseconds'],
  [3, 'seconds'],
  [-3, 'microseconds'],
  [-6, 'nanoseconds'],
]);
const ISO = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d{1,9})?)(Z|[+-]\d\d:\d\d)?$/;

function spellingOf(text: string, timeMs: number, zone = 'UTC'): Spelling | undefined {
  const digits = [...EPOCH_UNITS.keys()].find((digits) => Math.abs(+text * 10 ** digits - timeMs) <= 1);
  if (digits !== undefined) return { type: 'epoch', digits };
  const [, date, clock, offset] = ISO.exec(text) ?? [];
  if (!date) return undefined;
  if (offset) return { type: 'zoned' };
  // The advisor also takes abbreviations, which the engines do not. Each stands for a fixed offset.
  const eastMs = Date.parse(`${date}T${clock}Z`) - timeMs;
  const fixed = `GMT${eastMs < 0 ? '-' : '+'}${new Date(Math.abs(eastMs)).toISOString().slice(11, 16)}`;
  return { type: 'local', zone: (zone.includes('/') && canonicalZone(zone)) || (eastMs ? fixed : 'UTC') };
}

function isScattered({ events: { key, keys, partition } }: Imported) {
  const homes = new Int32Array(keys.length).fill(-1);
  return !!partition?.some(
    (own, step) => (homes[key[step]] < 0 ? (homes[key[step]] = own) : homes[key[step]]) !== own,
  );
}

/** The topic that a sample was taken from, or that it would be as JSON. */
export function recordsOf(data: Imported): Records {
  const { paths, fields, roles, preview, assumedZone, mixedUnits } = data.reading;
  const isPayload = (path: FieldPath = []) => path.length > 1 && /^(value|payload|message)$/i.test(path[0]);
  const isDump =
    fields.some((name) => /^offset$/i.test(name)) && (isPayload(paths.time) || fields.includes('key'));
  // Redpanda Console describes a value beside its payload.
  const wrappers = fields.includes('encoding') ? 2 : 1;
  const pathOf = (role: Role) =>
    isDump && isPayload(paths[role]) ? paths[role]!.slice(wrappers) : paths[role];

  const [{ cells, timeMs }] = preview;
  const spelling = spellingOf(cells.time!, timeMs, assumedZone);
  const isStamped = isDump && /^(ts|timestamp)$/i.test(paths.time!.join());
  const key = isDump && /^key$/i.test(paths.key?.[0] ?? '') ? 'record' : (pathOf('key') ?? 'none');
  const times = data.events.timeMs;
  const spanMs = times.reduce((a, b) => Math.max(a, b)) - times.reduce((a, b) => Math.min(a, b));
  return {
    time: isStamped ? 'timestamp' : { path: pathOf('time')!, ...(spelling ?? { type: 'epoch', digits: 0 }) },
    key,
    value: pathOf('value') ?? PLAIN_RECORDS.value,
    ...((key !== 'record' || isScattered(data)) && { scattered: { spanMs } }),
    doubts: present(
      !spelling &&
        !isStamped &&
        `Change the line that reads the time: the sample spells ${quoted(roles.time)} as ${quoted(cells.time)}, which this code would set aside.`,
      mixedUnits && 'The sample’s times are in several units, and this code reads only one.',
    ),
  };
}

/** What the code takes a record to hold. Users' names are told here, and never in a comment of the code. */
export function recordNotes({ time, key, value }: Records, { aggregate, clockGuard, watermark }: Settings) {
  const named = (path: FieldPath) => quoted(path.join('.'));
  const spelled = (how: Spelling) =>
    how.type === 'epoch'
      ? `${EPOCH_UNITS.get(how.digits)} since 1970`
      : `ISO text ${how.type === 'local' ? `in ${how.zone}` : 'with its offset'}`;
  const read = present(
    `the event time from ${time === 'timestamp' ? 'Kafka’s timestamp' : `${named(time.path)} (${spelled(time)})`}`,
    key !== 'none' && `the key from ${key === 'record' ? 'the record’s key' : named(key)}`,
    aggregate !== 'count' && `the number from ${named(value)}`,
    watermark.type === 'punctuated' && 'a marker from "watermark"',
  );
  return present(
    `The code reads JSON from Kafka, and takes ${listed(read)}.`,
    clockGuard &&
      'The clock guard takes Kafka’s timestamp as the arrival. Have the broker set it (message.timestamp.type=LogAppendTime), or a bad clock can set both times.',
    clockGuard?.behind !== undefined &&
      'Old events that are sent to a topic today are far behind that timestamp, so remove the guard to try them.',
  );
}
