import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { downloadKafka } from '../../lab-server/log/broker/download';
import { freePorts, KafkaNode } from '../../lab-server/log/broker/node';
import { brokerProperties } from '../../lab-server/log/broker/properties';
import { temporaryFolder } from './server';

const PASSWORD = 'only-for-this-test';

function makeCertificate(folder: string) {
  const keystore = join(folder, 'broker.p12');
  const certificate = join(folder, 'broker.pem');
  const keytool = (flags: string, ...more: string[]) =>
    execFileSync('keytool', [...flags.split(' '), ...more, '-keystore', keystore, '-storepass', PASSWORD], {
      stdio: 'pipe',
    });
  keytool('-genkeypair -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1');
  keytool('-exportcert -rfc -file', certificate);
  return { keystore, certificate };
}

/** Starts three real brokers on loopback, which clients reach by SASL over TLS. They answer a little later. */
export async function startCluster() {
  await downloadKafka(console.log);
  const folder = temporaryFolder();
  const { keystore, certificate } = makeCertificate(folder);
  const ports = await freePorts(Array(9).fill(0));
  const ids = [1, 2, 3];
  const [outer, inner, controller] = [0, 3, 6].map(
    (first) => (id: number) => `127.0.0.1:${ports[first + id - 1]}`,
  );

  const nodes = ids.map((id) => new KafkaNode(join(folder, String(id))));
  const stopping = new AbortController();
  const runs = ids.map((id) =>
    nodes[id - 1].run(
      {
        ...brokerProperties(0, 0),
        'node.id': id,
        listeners: `OUTER://${outer(id)},INNER://${inner(id)},CONTROLLER://${controller(id)}`,
        'listener.security.protocol.map': 'OUTER:SASL_SSL,INNER:PLAINTEXT,CONTROLLER:PLAINTEXT',
        'inter.broker.listener.name': 'INNER',
        'controller.quorum.voters': ids.map((voter) => `${voter}@${controller(voter)}`).join(),
        'broker.session.timeout.ms': 4000,
        'ssl.keystore.location': keystore,
        'ssl.keystore.password': PASSWORD,
        'sasl.enabled.mechanisms': 'PLAIN',
        'listener.name.outer.plain.sasl.jaas.config': `org.apache.kafka.common.security.plain.PlainLoginModule required user_lab="${PASSWORD}";`,
      },
      'dGlkZW1hcmstdGVzdC0wMQ',
      stopping.signal,
    ),
  );
  const ended = Promise.allSettled(runs);

  return {
    env: {
      KAFKA_BROKERS: ids.map(outer).join(),
      KAFKA_TLS_CA: certificate,
      KAFKA_SASL_USERNAME: 'lab',
      KAFKA_SASL_PASSWORD: PASSWORD,
    },
    kill: (id: number) => nodes[id - 1].stop('SIGKILL'),
    async stop() {
      stopping.abort();
      await Promise.all(nodes.map((node) => node.stop('SIGKILL')));
      await ended;
      rmSync(folder, { recursive: true });
    },
  };
}
