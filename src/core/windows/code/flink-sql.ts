import { spoken } from '../../time';
import { latenessOf } from '../engines';
import type { Settings } from '../scenario';
import type { FieldPath, Records } from './records';
import { present, source, unprinted, type Printed } from './source';

const DAY_MS = 86_400_000;

const text = (value: string) => `'${value.replaceAll("'", "''")}'`;
const name = (value: string) => `\`${value.replaceAll('`', '``')}\``;
const field = (path: FieldPath) => path.map(name).join('.');

/** A plain interval holds at most 99 of its unit. */
function interval(ms: number): string {
  if (ms < 100_000) return `INTERVAL '${ms / 1000}' SECOND`;
  const clock = new Date(ms % DAY_MS).toISOString().slice(11, 23);
  return `INTERVAL '${Math.floor(ms / DAY_MS)} ${clock}' DAY(6) TO SECOND`;
}

/** The columns that hold these fields. Fields of one object share a ROW. */
function columnsOf(fields: [path: FieldPath, type: string][]): string[] {
  return [...new Set(fields.map(([path]) => path[0]))].map((first) => {
    const own = fields.filter(([path]) => path[0] === first);
    const inner = own
      .filter(([path]) => path.length > 1)
      .map(([path, type]): [FieldPath, string] => [path.slice(1), type]);
    return `${name(first)} ${inner.length ? `ROW<${columnsOf(inner).join(', ')}>` : own[0][1]}`;
  });
}

function timeOf({ time }: Records, arrival: string): string {
  if (time === 'timestamp') return arrival;
  const own = field(time.path);
  if (time.type === 'epoch') {
    const scale = time.digits ? ` ${time.digits > 0 ? '*' : '/'} ${10 ** Math.abs(time.digits)}` : '';
    return `TO_TIMESTAMP_LTZ(CAST(TRY_CAST(${own} AS DECIMAL(28, 6))${scale} AS BIGINT), 3)`;
  }
  // No function reads ISO text with any number of decimals, so the whole seconds and the rest are read apart.
  const seconds = `REGEXP_REPLACE(REPLACE(${own}, 'T', ' '), '\\.\\d+', '')`;
  const inUtc =
    time.type === 'local'
      ? `UNIX_TIMESTAMP(CONVERT_TZ(${seconds}, ${text(time.zone)}, 'UTC'))`
      : `UNIX_TIMESTAMP(${seconds}, 'yyyy-MM-dd HH:mm:ssXXX')`;
  return source`
    TO_TIMESTAMP_LTZ(
      1000 * NULLIF(GREATEST(${inUtc}, 0), 0)
      + CAST(RPAD(COALESCE(REGEXP_EXTRACT(${own}, '\.(\d+)', 1), '0'), 3, '0') AS INT), 3)`;
}

function refusalOf({ window: shape, clock, watermark }: Settings, paths: FieldPath[]) {
  if (shape.type === 'global') return 'Flink SQL has no global windows.';
  if (clock === 'processing' || watermark.type !== 'bounded')
    return 'Tidemark writes Flink SQL only for event time with a bounded watermark.';
  if ('offset' in shape && shape.offset)
    return 'Flink SQL 2.2 can lose rows when windows have an offset (FLINK-36664), so no query is given.';
  if ('step' in shape && shape.size % shape.step)
    return 'Flink SQL needs a size that is a multiple of the step.';
  if (paths.flat().some((part) => /^\s*$|[\p{C}\p{Zl}\p{Zp}]/u.test(part)))
    return 'Flink SQL cannot name a field that is blank or holds a control character.';
  return undefined;
}

/** Takes the settings of Flink's DataStream API. */
export function flinkSql(settings: Settings, records: Records): Printed {
  const { window: shape, aggregate, idleTimeout, clockGuard: { ahead, behind } = {} } = settings;
  const { time, key, value } = records;
  const fields: [FieldPath, string][] = [];
  if (time !== 'timestamp') fields.push([time.path, 'STRING']);
  if (typeof key !== 'string') fields.push([key, 'STRING']);
  if (aggregate !== 'count') fields.push([value, 'DOUBLE']);
  const refusal = refusalOf(
    settings,
    fields.map(([path]) => path),
  );
  if (refusal) return unprinted(refusal);

  const unused = (wanted: string): string =>
    fields.some(([path]) => path[0] === wanted) ? unused(`${wanted}_`) : wanted;
  const [recordKey, arrival, rowTime] = ['record_key', 'arrival', 'row_time'].map(unused);
  const eventTime = timeOf(records, arrival);
  const bounds = present(
    ahead !== undefined && `${eventTime} <= ${arrival} + ${interval(ahead)}`,
    behind !== undefined && `${eventTime} >= ${arrival} - ${interval(behind)}`,
  );
  const waitMs = settings.maxDelay + latenessOf(settings);
  const sizes =
    'gap' in shape
      ? [shape.gap]
      : 'step' in shape
        ? [shape.step, shape.size]
        : [(shape as { size: number }).size];
  const windows =
    { session: 'SESSION(TABLE timed PARTITION BY event_key', sliding: 'HOP(TABLE timed' }[
      shape.type as string
    ] ?? 'TUMBLE(TABLE timed';
  const total = {
    count: 'COUNT(*)',
    sum: 'COALESCE(SUM(amount), 0)',
    mean: 'AVG(amount)',
    min: 'MIN(amount)',
    max: 'MAX(amount)',
  }[aggregate];
  const code = source`
    SET 'table.local-time-zone' = 'UTC';

    CREATE TABLE events (
      ${key === 'record' && `${recordKey} STRING,`}
      ${fields.length ? columnsOf(fields).join(',\n') : 'unread STRING'},
      ${arrival} TIMESTAMP_LTZ(3) METADATA FROM 'timestamp' VIRTUAL,
      ${rowTime} AS ${bounds.length ? `CASE\n  WHEN ${bounds.join('\nAND ').replaceAll('\n', '\n    ')}\n  THEN ${eventTime.replaceAll('\n', '\n  ')} END` : eventTime},
      -- A window fires 1 ms before the watermark reaches its end, so the wait is 1 ms longer.
      WATERMARK FOR ${rowTime} AS ${rowTime} - ${interval(waitMs + 1)}
    ) WITH (
      'connector' = 'kafka',
      'topic' = 'events',
      'properties.bootstrap.servers' = 'localhost:9092',
      'scan.startup.mode' = 'earliest-offset',
      'scan.watermark.emit.strategy' = 'on-event',
      ${idleTimeout && `'scan.watermark.idle-timeout' = '${idleTimeout} ms',`}
      ${key === 'record' && `'key.format' = 'raw',\n'key.fields' = '${recordKey}',\n'value.fields-include' = 'EXCEPT_KEY',`}
      'value.format' = 'json',
      'value.json.ignore-parse-errors' = 'true'
    );

    CREATE VIEW timed AS
    SELECT ${key === 'none' ? "''" : `COALESCE(${key === 'record' ? recordKey : field(key)}, '')`} AS event_key, ${aggregate === 'count' ? '' : `${field(value)} AS amount, `}${rowTime}
    FROM events WHERE ${rowTime} IS NOT NULL;

    SELECT event_key, window_start, window_end, ${total} AS ${name(aggregate)}
    FROM TABLE(${windows}, DESCRIPTOR(${rowTime}), ${sizes.map(interval).join(', ')}))
    GROUP BY event_key, window_start, window_end;`;
  return {
    code,
    excerpt: code,
    notes: present(
      latenessOf(settings) &&
        `Flink SQL has no allowed lateness, so its watermark delay is the whole wait, ${spoken(waitMs)}, and each window gives one row.`,
      settings.latePolicy === 'side-output' &&
        'Flink SQL has no side output: late events show only in the metric numLateRecordsDropped.',
    ),
  };
}
