import { sum } from 'd3-array';
import { KafkaLog } from '../../../lab-server/log/kafka/kafka-log';
import { explainConnection, kafkaSettings } from '../../../lab-server/log/kafka/settings';
import { Collector } from '../../core/import/events/collector';
import type { ImportOptions } from '../../core/import/options';
import { InputError } from '../../core/problem';
import { counted } from '../../core/words';
import type { PartitionInfo } from '../../protocol/log';
import { LogError } from '../../protocol/log-error';
import { readRange } from '../../protocol/read-range';

const BYTES_PER_READ = 500_000;

/** The same share of each partition, from its end, so that the samples cover about the same stretch of time. */
function startsOf(partitions: PartitionInfo[], limit: number) {
  const sizes = partitions.map(({ offsetMin, offsetMax }) => offsetMax - offsetMin);
  const share = Math.min(1, limit / sum(sizes));
  let [held, taken] = [0, 0];
  return partitions.map(({ offsetMax }, index) => {
    const own = Math.round((held += sizes[index]) * share) - taken;
    taken += own;
    return offsetMax - own;
  });
}

async function readInto(collector: Collector, log: KafkaLog, topic: string, limit: number) {
  const partitions = (await log.describe(topic))?.partitions;
  const missing = () =>
    new InputError('There is no such topic, or this user may not read it. Check the name.');
  if (!partitions) throw missing();
  const held = sum(partitions, ({ offsetMin, offsetMax }) => offsetMax - offsetMin);
  if (!held) throw new InputError('It holds no records.');
  const ends = partitions.map(({ offsetMax }) => offsetMax);
  const starts = startsOf(partitions, limit);
  let count = 0;
  for await (const records of readRange((from) => log.read(topic, from, BYTES_PER_READ), starts, ends)) {
    for (const { partition, offset, timestampMs, key, value, headers } of records)
      collector.record({ partition, offset, timestamp: timestampMs, key, value, headers }, ++count);
  }
  if (!count) throw new InputError('It holds no committed records within the limit.');
  // Offsets also count the markers of transactions, and records that were aborted or compacted away.
  const extent =
    held > limit
      ? `the newest ${counted(count, 'committed record')} of about ${held.toLocaleString('en')}`
      : `the whole topic: ${counted(count, 'committed record')}`;
  collector.note(`This is ${extent}. A line is a record’s number in the sample.`);
  return partitions.map(({ partition }) => String(partition));
}

/** Reads the newest records straight from the partitions' leaders: no consumer group, no commit, no write. */
export async function sampleTopic(brokers: string, topic: string, limit: number, options: ImportOptions) {
  const settings = kafkaSettings(brokers);
  const log = new KafkaLog(() => settings);
  try {
    const collector = new Collector(options);
    const all = await readInto(collector, log, topic, limit);
    const data = collector.finish();
    // A partition that sent nothing is the one that holds a watermark back, so it must be counted.
    const isOwn = data.reading.roles.partition === 'partition';
    return isOwn ? { ...data, partitions: [...new Set([...data.partitions, ...all])] } : data;
  } catch (error) {
    if (!(error instanceof LogError)) throw error;
    throw error.cause instanceof Error
      ? explainConnection(error.cause, settings)
      : new InputError(error.message);
  } finally {
    log.close();
  }
}
