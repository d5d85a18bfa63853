import { emitOf, latenessOf } from './engines';
import { cadenceOf } from './run/trigger';
import type { Settings } from './scenario';

export interface Code {
  language: 'java' | 'python' | 'json';
  code: string;
}

type Line = string | number | false | undefined;
const lines = (...all: Line[]) => all.filter(Boolean).join('\n');

const UNITS = [
  ['Days', 86_400_000],
  ['Hours', 3_600_000],
  ['Minutes', 60_000],
  ['Seconds', 1000],
  ['Millis', 1],
] as const;

/** The largest unit that divides a duration; a minute or two still reads best in seconds. */
function inUnits(ms: number): [number, string] {
  const [name, size] = UNITS.find(
    ([, unit]) => ms % unit === 0 && (unit <= 1000 || Math.abs(ms) >= 300_000),
  )!;
  return [ms / size, name];
}

const long = (count: number) => (Math.abs(count) < 2 ** 31 ? count : `${count}L`);

export function javaDuration(ms: number): string {
  const [count, unit] = inUnits(ms);
  return `Duration.of${unit}(${long(count)})`;
}

function jodaDuration(ms: number): string {
  const [count, unit] = inUnits(ms);
  return `Duration.${unit === 'Millis' ? 'millis' : `standard${unit}`}(${long(count)})`;
}

function sparkDuration(ms: number): string {
  const [count, unit] = inUnits(ms);
  return `"${count} ${unit === 'Millis' ? 'milliseconds' : unit.toLowerCase()}"`;
}

export function flinkAssigner({ window: shape, clock }: Pick<Settings, 'window' | 'clock'>): string {
  const time = clock === 'event' ? 'EventTime' : 'ProcessingTime';
  if (shape.type === 'session') return `${time}SessionWindows.withGap(${javaDuration(shape.gap)})`;
  if (!('offset' in shape))
    return shape.type === 'global' ? 'GlobalWindows.create()' : 'new YourWindowAssigner()';
  const sizes = [
    shape.size,
    ...(shape.type === 'sliding' ? [shape.step] : []),
    ...(shape.offset ? [shape.offset] : []),
  ];
  return `${shape.type === 'sliding' ? 'Sliding' : 'Tumbling'}${time}Windows.of(${sizes.map(javaDuration).join(', ')})`;
}

function flink(settings: Settings): string {
  const { watermark, idleTimeout, maxDelay, clock, aggregate } = settings;
  const cadence = cadenceOf(settings);
  const time = clock === 'event' ? 'EventTime' : 'ProcessingTime';
  const trigger = !cadence
    ? `${time}Trigger.create()`
    : cadence.events
      ? `CountTrigger.of(${cadence.events})`
      : `ContinuousProcessingTimeTrigger.of(${javaDuration(cadence.intervalMs)})`;
  const strategy = {
    punctuated: 'forGenerator(context -> new MarkerWatermarks()) // yours: emit in onEvent',
    'wall-clock': `forGenerator(context -> new WallClockWatermarks(${javaDuration(maxDelay)})) // yours`,
  }[watermark.type as string];
  return lines(
    clock === 'event' &&
      watermark.type === 'bounded' &&
      '// Flink emits watermarks every 200 ms by default; the lab does so after every event.',
    watermark.type === 'periodic' && `env.getConfig().setAutoWatermarkInterval(${long(watermark.interval)});`,
    clock === 'event'
      ? lines(
          'WatermarkStrategy<Event> watermarks = WatermarkStrategy',
          `    .<Event>${strategy ?? `forBoundedOutOfOrderness(${javaDuration(maxDelay)})`}`,
          idleTimeout && `    .withIdleness(${javaDuration(idleTimeout)})`,
          '    .withTimestampAssigner((event, previous) -> event.time);',
        )
      : 'WatermarkStrategy<Event> watermarks = WatermarkStrategy.noWatermarks();',
    'env.fromSource(source, watermarks, "events")',
    '    .keyBy(event -> event.key)',
    `    .window(${flinkAssigner(settings)})`,
    settings.panes === 'discarding'
      ? `    .trigger(PurgingTrigger.of(${trigger}))`
      : cadence && `    .trigger(${trigger})`,
    latenessOf(settings) && `    .allowedLateness(${javaDuration(latenessOf(settings))})`,
    settings.latePolicy === 'side-output' && '    .sideOutputLateData(new OutputTag<Event>("late") {})',
    aggregate === 'count' || aggregate === 'mean'
      ? `    .aggregate(new ${aggregate === 'count' ? 'Count' : 'Mean'}()); // your AggregateFunction`
      : `    .${aggregate}("value");`,
  );
}

function kafkaStreams(settings: Settings): string {
  const { window: shape, aggregate } = settings;
  const both = `AndGrace(${javaDuration('size' in shape ? shape.size : 'gap' in shape ? shape.gap : 0)}, ${javaDuration(latenessOf(settings))})`;
  const [name, windows] = {
    sliding: [
      'hopping',
      `TimeWindows.ofSize${both}\n        .advanceBy(${javaDuration('step' in shape ? shape.step : 0)})`,
    ],
    session: ['session', `SessionWindows.ofInactivityGap${both}`],
    anchored: ['sliding', `SlidingWindows.ofTimeDifference${both}`],
  }[shape.type as string] ?? ['tumbling', `TimeWindows.ofSize${both}`];
  const extractor =
    settings.clock === 'event'
      ? '(record, streamTime) -> ((Event) record.value()).time'
      : 'new WallclockTimestampExtractor()';
  const fold =
    aggregate === 'mean'
      ? `aggregate(Mean::new, (key, value, mean) -> mean.add(value)${name === 'session' ? ', (key, a, b) -> a.merge(b)' : ''})`
      : `reduce(Double::${aggregate})`;
  return lines(
    `// Kafka Streams calls these ${name} windows, and the wait for late events "grace".`,
    'builder.stream("events", Consumed.with(Serdes.String(), eventSerde)',
    `        .withTimestampExtractor(${extractor}))`,
    settings.partitions > 1 &&
      '    .repartition(Repartitioned.numberOfPartitions(1)) // one stream time, as in the lab',
    aggregate !== 'count' && '    .mapValues(event -> event.value)',
    '    .groupByKey()',
    `    .windowedBy(${windows})`,
    `    .${aggregate === 'count' ? 'count()' : fold}`,
    emitOf(settings) === 'final' && '    .suppress(Suppressed.untilWindowCloses(BufferConfig.unbounded()))',
    '    .toStream();',
  );
}

function spark(settings: Settings): string {
  const { window: shape, aggregate } = settings;
  const sizes = !('offset' in shape)
    ? []
    : shape.offset || shape.type === 'sliding'
      ? [shape.size, 'step' in shape ? shape.step : shape.size, ...(shape.offset ? [shape.offset] : [])]
      : [shape.size];
  const windows =
    shape.type === 'session'
      ? `session_window("time", ${sparkDuration(shape.gap)})`
      : `window("time", ${sizes.map(sparkDuration).join(', ')})`;
  return lines(
    '# The watermark delay is Spark’s only wait: it has no allowed lateness.',
    '(events',
    settings.clock === 'processing' && '    .withColumn("time", F.current_timestamp())',
    `    .withWatermark("time", ${sparkDuration(settings.maxDelay)})`,
    `    .groupBy("key", F.${windows})`,
    aggregate === 'count' ? '    .count()' : `    .agg(F.${aggregate}("value"))`,
    '    .writeStream',
    `    .outputMode("${emitOf(settings) === 'final' ? 'append' : 'update'}")`,
    '    .format("console")',
    '    .start())',
  );
}

function beamWindows({ window: shape }: Settings): string {
  if (shape.type === 'session') return `Sessions.withGapDuration(${jodaDuration(shape.gap)})`;
  if (shape.type === 'calendar') {
    const unit = { day: 'days(1)', week: 'weeks(1, DateTimeConstants.MONDAY)', month: 'months(1)' }[
      shape.unit
    ];
    return `CalendarWindows.${unit}\n        .withTimeZone(DateTimeZone.forID(${JSON.stringify(shape.zone ?? 'UTC')}))`;
  }
  if (!('offset' in shape)) return shape.type === 'global' ? 'new GlobalWindows()' : 'new YourWindowFn()';
  const size = jodaDuration(shape.size);
  const windows =
    shape.type === 'sliding'
      ? `SlidingWindows.of(${size})\n        .every(${jodaDuration(shape.step)})`
      : `FixedWindows.of(${size})`;
  return windows + (shape.offset ? `\n        .withOffset(${jodaDuration(shape.offset)})` : '');
}

function beam(settings: Settings): string {
  const { aggregate, watermark, maxDelay } = settings;
  const cadence = cadenceOf(settings);
  const early =
    cadence &&
    (cadence.events
      ? `AfterPane.elementCountAtLeast(${cadence.events})`
      : `AfterProcessingTime.pastFirstElementInPane().alignedTo(${jodaDuration(cadence.intervalMs)})`);
  const combine = {
    count: 'Count.perKey',
    sum: 'Sum.doublesPerKey',
    mean: 'Mean.perKey',
    min: 'Min.doublesPerKey',
    max: 'Max.doublesPerKey',
  }[aggregate];
  return lines(
    '// Beam calls tumbling windows "fixed", a step the "period" and a row a "pane".',
    settings.clock === 'processing'
      ? '// The source stamps the time: KafkaIO.read().withProcessingTime().'
      : `// The source sets the watermark: give KafkaIO a ${watermark.type} TimestampPolicy${watermark.type === 'punctuated' ? '' : `, ${jodaDuration(maxDelay)} behind`}.`,
    settings.idleTimeout &&
      `// That policy must also move on after ${jodaDuration(settings.idleTimeout)} of silence.`,
    'events',
    `    .apply(Window.<KV<String, Double>>into(${beamWindows(settings)})`,
    settings.window.type === 'global'
      ? `        .triggering(Repeatedly.forever(${early}))`
      : lines(
          '        .triggering(AfterWatermark.pastEndOfWindow()',
          early && `            .withEarlyFirings(${early})`,
          '            .withLateFirings(AfterPane.elementCountAtLeast(1)))',
        ),
    `        .withAllowedLateness(${jodaDuration(latenessOf(settings))})`,
    `        .${settings.panes}FiredPanes())`,
    `    .apply(${combine}());`,
  );
}

/** The settings in their engine's own API. The textbook engine has none, so it shows the settings themselves. */
export function codeOf(settings: Settings): Code {
  const { engine, $schema, version, kind, title, stream, ...rest } = settings;
  if (engine === 'textbook')
    return { language: 'json', code: `// Durations are in milliseconds.\n${JSON.stringify(rest, null, 2)}` };
  const write = { flink, 'kafka-streams': kafkaStreams, spark, beam }[engine];
  return { language: engine === 'spark' ? 'python' : 'java', code: write(settings) };
}
