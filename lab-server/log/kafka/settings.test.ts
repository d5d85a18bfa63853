import { expect, it } from 'vitest';
import { kafkaSettings } from './settings';

const login = { KAFKA_SASL_USERNAME: 'lab', KAFKA_SASL_PASSWORD: 'secret' };

it('reads a list of brokers as people type it', () => {
  expect(kafkaSettings(' a:9093, b.example.edu ,', {})).toEqual({
    brokers: ['a:9093', 'b.example.edu:9092'],
    ssl: false,
  });
});

it('sends a password over TLS unless told not to', () => {
  expect(kafkaSettings('a', login)).toMatchObject({ ssl: true, sasl: { mechanism: 'plain' } });
  const clear = { ...login, KAFKA_TLS: 'False', KAFKA_SASL_MECHANISM: 'SCRAM-SHA-512' };
  expect(kafkaSettings('a', clear)).toMatchObject({ ssl: false, sasl: { mechanism: 'scram-sha-512' } });
});

it.each([
  ['a:99999', {}, 'HOST:PORT'],
  ['SSL://a:9093', {}, 'HOST:PORT'],
  ['a', { KAFKA_TLS: 'maybe' }, 'true or false'],
  ['a', { KAFKA_TLS_CA: 'no-such.pem' }, 'KAFKA_TLS_CA must name a PEM file'],
  ['a', { KAFKA_SASL_USERNAME: 'lab' }, 'Set both'],
  ['a', { ...login, KAFKA_SASL_MECHANISM: 'gssapi' }, 'scram-sha-256'],
])('refuses %s with %j', (brokers, env, message) =>
  expect(() => kafkaSettings(brokers, env)).toThrow(message),
);
