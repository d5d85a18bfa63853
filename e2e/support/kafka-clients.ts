import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import kafkajs from 'kafkajs';
import { kafkaClient } from '../../lab-server/log/kafka/client';

/** Kafka clients that are not the lab server. */
export function otherClients(brokers: string) {
  const client = kafkaClient({ brokers: [brokers], retry: { retries: 10, initialRetryTime: 50 } });
  return {
    async admin(work) {
      const admin = client.admin();
      await admin.connect();
      return work(admin).finally(() => admin.disconnect());
    },

    /** Writes messages in a transaction, and gives the function that ends it with `commit` or `abort`. */
    async begin(topic: string, ...messages) {
      const createPartitioner = kafkajs.Partitioners.DefaultPartitioner;
      const producer = client.producer({ transactionalId: randomUUID(), createPartitioner });
      await producer.connect();
      const transaction = await producer.transaction();
      await transaction.send({ topic, messages: messages.map((message) => ({ partition: 0, ...message })) });
      return (how: 'commit' | 'abort') => transaction[how]().finally(() => producer.disconnect());
    },

    /** A line for each record that kcat reads, sorted. Each character stands for one byte. */
    async kcat(topic: string, format = '%p %o %T %K:%k %S:%s %h') {
      const flags = ['-C', '-e', '-q', '-X', 'fetch.wait.max.ms=10', '-b', brokers, '-t', topic];
      const { stdout } = await promisify(execFile)('kcat', [...flags, '-f', `${format}\n`], {
        encoding: 'latin1',
      });
      return stdout.split('\n').slice(0, -1).sort();
    },
  };
}
