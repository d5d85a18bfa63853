import { readFileSync } from 'node:fs';
import type { KafkaConfig, SASLOptions } from 'kafkajs';
import { InputError } from '../../../src/core/problem';
import { quoted } from '../../../src/core/schema';
import { listed } from '../../../src/core/words';

export interface KafkaSettings extends Pick<KafkaConfig, 'ssl' | 'sasl'> {
  brokers: string[];
}

type Environment = Record<string, string | undefined>;

const MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512'];

function readBrokers(list: string) {
  const brokers = list.match(/[^\s,;]+/g) ?? [list];
  return brokers.map((broker) => {
    const [, host, port = '9092'] = /^([\w.-]+)(?::(\d{1,5}))?$/.exec(broker) ?? [];
    if (host && Number(port) <= 65535) return `${host}:${port}`;
    throw new InputError(
      `${quoted(broker)} is not a broker's address. Write HOST:PORT, with commas between.`,
    );
  });
}

function readTls(env: Environment): KafkaSettings['ssl'] {
  const files = Object.entries({ ca: 'KAFKA_TLS_CA', cert: 'KAFKA_TLS_CERT', key: 'KAFKA_TLS_KEY' })
    .filter(([, name]) => env[name])
    .map(([option, name]) => {
      try {
        return [option, readFileSync(env[name] ?? '')];
      } catch (error) {
        throw new InputError(`${name} must name a PEM file (${(error as Error).message}).`);
      }
    });
  if (files.length > 0) return Object.fromEntries(files);
  // A password is sent in the clear only where that was asked for.
  const wanted = env.KAFKA_TLS || String(Boolean(env.KAFKA_SASL_USERNAME));
  if (/^(true|false|1|0)$/i.test(wanted)) return /^(true|1)$/i.test(wanted);
  throw new InputError(`KAFKA_TLS cannot be ${quoted(wanted)}. Write true or false.`);
}

function readSasl(env: Environment) {
  const { KAFKA_SASL_USERNAME: username, KAFKA_SASL_PASSWORD: password, KAFKA_SASL_MECHANISM: named } = env;
  if (!username && !password && !named) return undefined;
  if (!username || !password) throw new InputError('Set both KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD.');
  const mechanism = named?.toLowerCase() || 'plain';
  if (MECHANISMS.includes(mechanism)) return { mechanism, username, password } as SASLOptions;
  throw new InputError(`KAFKA_SASL_MECHANISM cannot be ${quoted(named)}. Write ${listed(MECHANISMS, 'or')}.`);
}

/** How to reach the brokers in a comma list, with the TLS and SASL that the environment asks for. */
export const kafkaSettings = (brokers: string, env: Environment = process.env): KafkaSettings => ({
  brokers: readBrokers(brokers),
  ssl: readTls(env),
  sasl: readSasl(env),
});

/** Why a first connection failed, and what to check. */
export function explainConnection(error: Error, { brokers }: KafkaSettings) {
  const cause = error.message.replace(/^Connection error: /, '') || 'no answer';
  const check = /SASL|authenticat/i.test(cause)
    ? 'KAFKA_SASL_USERNAME, KAFKA_SASL_PASSWORD and KAFKA_SASL_MECHANISM'
    : /certificate/i.test(cause)
      ? "that KAFKA_TLS_CA names the cluster's certificate authority"
      : 'the address, and whether it needs KAFKA_TLS or SASL';
  return new InputError(`Cannot reach Kafka at ${brokers.join()} (${cause}). Check ${check}.`);
}
