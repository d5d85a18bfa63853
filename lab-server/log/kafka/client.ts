import { decompress as unzstd } from 'fzstd';
import kafkajs, { type KafkaConfig } from 'kafkajs';
import snappy from 'kafkajs-snappy';
import lz4 from 'lz4js';

const { CompressionCodecs, CompressionTypes, Kafka, logLevel } = kafkajs;

const reading = (unpack: (packed: Uint8Array) => Uint8Array) => () => ({
  decompress: async (packed: Buffer) => Buffer.from(unpack(packed)),
});

// kafkajs has only gzip built in, and other producers use the rest.
CompressionCodecs[CompressionTypes.Snappy] = snappy;
CompressionCodecs[CompressionTypes.LZ4] = reading(lz4.decompress);
CompressionCodecs[CompressionTypes.ZSTD] = reading(unzstd);

/** A silent kafkajs client that reads every codec. `kafkaSettings` gives the brokers, TLS and SASL. */
export const kafkaClient = (config: KafkaConfig) =>
  new Kafka({ clientId: 'tidemark', logLevel: logLevel.NOTHING, connectionTimeout: 5000, ...config });
