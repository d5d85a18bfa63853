import { extent } from 'd3-array';
import type { Imported } from '../../import/collector';
import type { Role } from '../../import/options';
import { quoted } from '../../words';
import { canonicalZone } from '../zone';
import { EPOCH_UNITS, PLAIN_RECORDS, type FieldPath, type Records, type Spelling } from './records';
import { present } from './source';

const PAYLOAD = /^(value|payload|message|content)$/i;
const KAFKA_TIMESTAMP = /^(ts|(broker )?timestamp)$/i;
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

/** Whether some key is in two partitions. Producers spread the records that have none. */
function isScattered({ events: { key, keys, partition } }: Imported) {
  if (keys.includes('')) return true;
  const homes = new Int32Array(keys.length);
  partition?.forEach((own, step) => (homes[key[step]] = own));
  return !!partition?.some((own, step) => homes[key[step]] !== own);
}

/** The topic that a sample was dumped from, or that it would be if each of its rows were a record of JSON. */
export function recordsOf(data: Imported): Records {
  const { format, paths, fields, roles, preview, assumedZone, mixedUnits } = data.reading;
  const has = (name: RegExp) => fields.some((field) => name.test(field));
  const isInValue = (path: FieldPath = []) => path.length > 1 && PAYLOAD.test(path[0]);
  const isWrapped = isInValue(paths.time);
  const isDump = format.includes('consumer') || (has(/^offset$/i) && (isWrapped || has(/^key\b/i)));
  // Redpanda Console describes a value beside its payload.
  const wrappers = has(/^(value\.)?encoding$/) ? 2 : 1;
  const pathOf = (role: Role) =>
    isDump && isInValue(paths[role]) ? paths[role]!.slice(wrappers) : paths[role];

  const [{ cells, timeMs }] = preview;
  const spelling = spellingOf(cells.time!, timeMs, assumedZone);
  const isStamped = isDump && KAFKA_TIMESTAMP.test(paths.time!.join());
  const key = isDump && /^key$/i.test(paths.key?.[0] ?? '') ? 'record' : (pathOf('key') ?? 'none');
  const [firstMs, lastMs] = extent(data.events.timeMs) as [number, number];
  return {
    time: isStamped ? 'timestamp' : { path: pathOf('time')!, ...(spelling ?? { type: 'epoch', digits: 0 }) },
    key,
    value: pathOf('value') ?? PLAIN_RECORDS.value,
    ...((key !== 'record' || isScattered(data)) && { scattered: { spanMs: lastMs - firstMs } }),
    doubts: present(
      !spelling &&
        !isStamped &&
        `Change the line that reads the time: the sample spells ${quoted(roles.time)} as ${quoted(cells.time)}, and this code would set every event aside.`,
      isWrapped &&
        /^\d+$/.test(paths.time!.at(-1)!) &&
        'Change how a value is read: the sample’s values are not JSON, and this code would set every event aside.',
      isDump &&
        isWrapped &&
        typeof key !== 'string' &&
        !isInValue(paths.key) &&
        `Change the line that reads the key: ${quoted(roles.key)} is not in the record’s value.`,
      mixedUnits && 'The sample’s times are in several units, and this code reads only one.',
    ),
  };
}
