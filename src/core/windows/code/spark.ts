import { emitOf, type Settings } from '../../streaming';
import type { FieldPath, Records, TimeField } from './records';
import { inUnits, literal, present, scaled, source, type Printed } from './source';

function duration(ms: number): string {
  const { count, unit } = inUnits(ms);
  return `"${count} ${unit === 'Millis' ? 'milliseconds' : unit.toLowerCase()}"`;
}

const field = (path: FieldPath) => `field(${path.map(literal).join(', ')})`;

function windows({ window: shape }: Settings): string {
  if (shape.type === 'session') return `F.session_window("time", ${duration(shape.gap)})`;
  const { size, offset, step = offset && size } = shape as { size: number; step?: number; offset: number };
  return `F.window("time", ${present(...[size, step, offset].map((ms) => ms && duration(ms))).join(', ')})`;
}

function timestamp(time: TimeField): string {
  const text = field(time.path);
  if (time.type === 'zoned') return `F.try_to_timestamp(${text})`;
  if (time.type === 'local')
    return `F.try_to_timestamp(F.concat(${text}, F.lit(${literal(` ${time.zone}`)})))`;
  return `F.timestamp_millis(F.floor(${scaled(`${text}.try_cast("decimal(28,6)")`, time.digits)}).try_cast("long"))`;
}

function keyOf({ key }: Records): string {
  if (key === 'none') return 'F.lit("")';
  return `F.coalesce(${key === 'record' ? 'F.col("key").cast("string")' : field(key)}, F.lit(""))`;
}

export function spark(settings: Settings, records: Records): Printed {
  const { aggregate, clockGuard } = settings;
  const { ahead, behind } = clockGuard ?? {};
  const { time, arrival } = records;
  const stamp = 'F.col("timestamp")';
  const total = {
    count: 'F.count("*")',
    sum: 'F.coalesce(F.sum("value"), F.lit(0.0))',
    mean: 'F.mean("value")',
    min: 'F.min("value")',
    max: 'F.max("value")',
  }[aggregate];
  const excerpt = source`
    # The watermark delay is Spark's only wait: it has no allowed lateness.
    def rows(records):
        return (events(records)
            ${settings.clock === 'processing' && '.withColumn("time", F.current_timestamp())'}
            .withWatermark("time", ${duration(settings.maxDelay)})
            .groupBy("key", ${windows(settings)})
            .agg(${total}.alias("${aggregate}"))
            .writeStream
            .outputMode("${emitOf(settings) === 'final' ? 'append' : 'update'}"))`;
  const code = source`
    from pyspark.sql import functions as F

    ${excerpt}

    def events(records):
        """Leaves out the records of Kafka that must neither count nor move time on."""
        return (records
            .where(F.col("value").isNotNull())
            .select(
                ${keyOf(records)}.alias("key"),
                ${time === 'timestamp' ? stamp : timestamp(time)}.alias("time"),
                ${aggregate !== 'count' && `${field(records.value)}.try_cast("double").alias("value"),`}
                ${clockGuard && arrival ? `F.coalesce(\n    ${timestamp(arrival)},\n    ${stamp})` : stamp}.alias("arrival"))
            ${ahead !== undefined && `.where("unix_millis(time) - unix_millis(arrival) <= ${ahead}")`}
            ${behind !== undefined && `.where("unix_millis(arrival) - unix_millis(time) <= ${behind}")`}
            .where(F.col("time").isNotNull()))

    def field(*path):
        """A field of the record's JSON as text, or null."""
        text = F.col("value").cast("string")
        for name in path:
            text = F.from_json(text, "map<string, string>")[name]
        return text`;
  return { code, excerpt, notes: [] };
}
