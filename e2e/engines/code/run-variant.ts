import { setTimeout } from 'node:timers/promises';
import { traceOf } from '../../../src/core/kind';
import { Verdict, rowJson, type Trace } from '../../../src/core/streaming';
import type { Api } from '../../../src/core/windows/code/code';
import type { WindowsJson } from '../../../src/core/windows/scenario/schema';
import kind from '../../../src/core/windows/kind';
import type { Broker } from './broker';
import type { Harness, Heard } from './harness';
import { topicOf } from './topics';
import { layoutOf, promised, stepsOf, type Variant } from './variants';

/** How long a job that has given all its rows is watched for one too many. */
export const SETTLE_MS = 3000;
/** Live steps start on a multiple of this, which every live window and interval divides. */
const BEAT_MS = 4000;

export interface Job {
  id: string;
  api: Api;
  code: string;
  harness: Harness;
  broker: Broker;
}

/** A tombstone, and a minimum, maximum or mean of no values, all read "none". */
const line = (key: string, start: unknown, end: unknown, value: unknown) =>
  `"${key}" [${start ?? ''}, ${end ?? ''}) = ${Number.isFinite(value) ? +(value as number).toFixed(9) : 'none'}`;

/** The lab's rows, and the events of its side output. */
function labLines(scenario: WindowsJson, hasSideOutput: boolean): string[] {
  const trace = traceOf(kind, scenario) as Trace;
  const { events, verdict, rows } = trace;
  const late = [...verdict.keys()].filter((step) => hasSideOutput && verdict[step] === Verdict.dropped);
  return [
    ...Array.from(rows.after, (_, row) => {
      const { key, startMs, endMs, value, change } = rowJson(trace, row);
      return line(key, startMs, endMs, change === 'tombstone' ? null : value);
    }),
    ...late.map((step) => `late "${events.keys[events.key[step]]}" at ${events.timeMs[step]}`),
  ];
}

/** A session on the real clock starts a moment after its event was sent. */
const onBeat = (ms?: number | null) => ms && Math.round(ms / (BEAT_MS / 2)) * (BEAT_MS / 2);

const engineLines = ({ rows, late }: Heard, edge = (ms?: number | null) => ms) => [
  // A DataStream row names its last field after the aggregate.
  ...rows.map(({ key, start, end, ...total }) => line(key, edge(start), edge(end), Object.values(total)[0])),
  ...late.map(({ key, time }) => `late "${key}" at ${time}`),
];

/** What the first list has more often than the second. */
function surplus(lines: string[], others: string[]) {
  const left = [...others];
  return lines.filter((one) => !left.includes(one) || !left.splice(left.indexOf(one), 1));
}

/** Sends the records through the broker, one at a time where the order across partitions or the clock matters. */
async function feed({ id, api, harness, broker }: Job, variant: Variant, details: object) {
  const recordsFrom = (startMs?: number) => topicOf(layoutOf(variant), stepsOf(variant, startMs));
  if (api === 'kafka-streams' && !variant.live && !variant.settings.repartition) {
    await broker.send(id, recordsFrom());
    return { heard: harness.start(id, details), startMs: undefined };
  }
  const heard = harness.start(id, details);
  await broker.send(id, [{ ...recordsFrom()[0], value: null }]);
  await heard.until(() => heard.fetched > 0);
  const startMs = variant.live ? Math.ceil(Date.now() / BEAT_MS + 0.25) * BEAT_MS : undefined;
  // Live records that arrive together are sent together, so that no tick of a timer falls between them.
  const records = recordsFrom(startMs);
  for (let sent = 0; sent < records.length;) {
    const { timestamp } = records[sent];
    const next = records
      .slice(sent)
      .filter((record, index) => !index || (variant.live && record.timestamp === timestamp));
    if (variant.live) await setTimeout(timestamp - Date.now());
    await broker.send(id, next);
    sent += next.length;
    await heard.until(() => heard.fetched > sent);
  }
  return { heard, startMs };
}

/** Runs a variant's code, and throws unless it gives the lab's rows. */
export async function runVariant(job: Job, variant: Variant): Promise<string> {
  const { id, api, code, harness, broker } = job;
  const { partitions = 1, latePolicy, watermark, clock } = promised(api, variant, []);
  const everyEvent = !watermark && !clock;
  const details = { code, partitions, brokers: broker.address, ...(everyEvent && { everyEvent }) };
  let heard: Heard;
  let startMs: number | undefined;
  if (api === 'spark' || api === 'beam') {
    // Beam's clock is the records' own, but Spark's is the real one.
    startMs = variant.live && api === 'spark' ? Date.now() : undefined;
    heard = harness.start(id, { ...details, records: topicOf(layoutOf(variant), stepsOf(variant, startMs)) });
    await heard.until(() => false);
  } else {
    await broker.create(id, partitions);
    ({ heard, startMs } = await feed(job, variant, details));
  }

  // Once the last live step is sent, the real clock runs on.
  const scenario = promised(api, variant, stepsOf(variant, startMs));
  const rest = variant.live && !heard.done ? [{ wait: '60s' }] : [];
  const expected = labLines(
    { ...scenario, events: [...scenario.events!, ...rest] },
    latePolicy === 'side-output',
  );
  await heard.until(() => heard.rows.length + heard.late.length >= expected.length);
  await heard.until(() => false, SETTLE_MS);
  const got = engineLines(heard, variant.live ? onBeat : undefined);
  const differences = [
    ...surplus(expected, got).map((one) => `only in the lab: ${one}`),
    ...surplus(got, expected).map((one) => `only in the engine: ${one}`),
  ];
  if (differences.length) throw new Error(differences.join('\n'));
  return `${heard.rows.length} rows${heard.late.length ? `, ${heard.late.length} in the side output` : ''}`;
}
