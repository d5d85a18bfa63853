import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import which from 'which';
import { otherClients } from '../../../e2e/support/kafka-clients';
import { temporaryFolder, whyNoKafka } from '../../../e2e/support/server';
import { OwnBroker } from '../../../lab-server/log/broker/own-broker';
import { kafkaClient } from '../../../lab-server/log/kafka/client';
import { KafkaLog } from '../../../lab-server/log/kafka/kafka-log';
import { sampleTopic } from './topic';

const CODECS = ['none', 'gzip', 'snappy', 'lz4', 'zstd'];
const TEN = Date.UTC(2026, 2, 14, 10);
const EACH = 400;

describe.skipIf(whyNoKafka || !which.sync('kcat', { nothrow: true }))(
  'a topic that kcat wrote in every codec',
  () => {
    let folder, broker, admin, address;

    beforeAll(async () => {
      folder = temporaryFolder();
      broker = new OwnBroker(folder, () => {});
      const log = new KafkaLog(() => broker.settings);
      await broker.start(
        () => log.connect(),
        () => {},
      );
      log.close();
      [address] = broker.settings.brokers;
      admin = kafkaClient(broker.settings).admin();
      await admin.connect();
      // The broker must keep each batch as it was sent. The last partition stays empty.
      const configEntries = [{ name: 'compression.type', value: 'producer' }];
      await admin.createTopics({
        topics: [{ topic: 'sales', numPartitions: CODECS.length + 1, configEntries }],
      });
      CODECS.forEach((codec, partition) => {
        const records = Array.from(
          { length: EACH },
          (_, at) => `${codec}|${JSON.stringify({ event_time: TEN + at * 1000, amount: 1 })}\n`,
        );
        execFileSync(
          'kcat',
          ['-P', '-b', address, '-t', 'sales', '-p', String(partition), '-z', codec, '-K', '|'],
          { input: records.join('') },
        );
      });
    });

    afterAll(async () => {
      await admin?.disconnect();
      await broker?.stop();
      rmSync(folder, { recursive: true });
    });

    it('is read whole, with its silent partition', async () => {
      const { events, partitions, reading } = await sampleTopic(address, 'sales', 100_000, {});
      expect([events.timeMs.length, events.keys.toSorted(), partitions.length]).toEqual([
        5 * EACH,
        CODECS.toSorted(),
        6,
      ]);
      expect(reading.roles).toMatchObject({
        time: 'event_time',
        arrival: 'timestamp',
        key: 'key',
        partition: 'partition',
      });
    });

    it('gives only the newest records under a limit', async () => {
      const { events } = await sampleTopic(address, 'sales', 50, {});
      expect([events.timeMs.length, Math.min(...events.timeMs)]).toEqual([50, TEN + (EACH - 10) * 1000]);
    });

    it('gives only what transactions have committed', async () => {
      await admin.createTopics({ topics: [{ topic: 'payments' }] });
      const begin = (value) => otherClients(address).begin('payments', { value });
      await (
        await begin('900 aborted')
      )('abort');
      await (
        await begin('130 committed')
      )('commit');
      const end = await begin('950 open');
      const sampled = async () => (await sampleTopic(address, 'payments', 100, {})).events.labels;
      await expect.poll(sampled, { timeout: 20_000 }).toEqual(['committed']);
      await end('abort');
    });

    it('names payloads that need a schema', async () => {
      await admin.createTopics({ topics: [{ topic: 'avro' }] });
      const input = Buffer.from('\0\0\0\0\x07\x90\xe2\x0ctill-1\n'.repeat(5), 'latin1');
      execFileSync('kcat', ['-P', '-b', address, '-t', 'avro'], { input });
      const { lines, reading } = await sampleTopic(address, 'avro', 100, {});
      expect([lines.length, reading.undecoded]).toEqual([5, expect.stringContaining('Avro')]);
    });

    it('is left as it was: no record, topic or group is made, and no offset moves', async () => {
      execFileSync('kcat', [
        '-b',
        address,
        '-G',
        'billing',
        '-X',
        'auto.offset.reset=earliest',
        '-q',
        '-c',
        '7',
        'sales',
      ]);
      const state = () =>
        Promise.all([
          admin.listTopics(),
          admin.listGroups(),
          admin.fetchTopicOffsets('sales'),
          admin.fetchOffsets({ groupId: 'billing' }),
        ]);
      const before = await state();
      expect(before[3]).toHaveLength(1);
      await sampleTopic(address, 'sales', 100_000, {});
      await expect(sampleTopic(address, 'mistyped', 10, {})).rejects.toThrow('no such topic');
      expect(await state()).toEqual(before);
    });
  },
);
