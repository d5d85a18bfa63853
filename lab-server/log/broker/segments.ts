import { createReadStream } from 'node:fs';
import Decoder from 'kafkajs/src/protocol/decoder.js';
import crc32C from 'kafkajs/src/protocol/recordBatch/crc32C/index.js';
import decodeBatch from 'kafkajs/src/protocol/recordBatch/v0/decoder.js';
import { InputError } from '../../../src/core/problem';
import '../kafka/client';
import type { Decoded } from '../kafka/records';

/** Where a batch has each field: kafka.apache.org/documentation/#recordbatch. */
const AT = { length: 8, afterLength: 12, crc: 17, attributes: 21, lastOffsetDelta: 23 };
const TRANSACTIONAL = 0x10;

/** The record batches of a partition's segment files. A write that a crash cut short was never acknowledged. */
export async function* batchesIn(files: string[]) {
  for (const file of files) {
    let rest = Buffer.alloc(0);
    for await (const chunk of createReadStream(file)) {
      rest = Buffer.concat([rest, chunk]);
      while (rest.length >= AT.afterLength) {
        const size = AT.afterLength + rest.readUInt32BE(AT.length);
        if (size === AT.afterLength || size > rest.length) break;
        const batch = rest.subarray(0, size);
        rest = rest.subarray(size);
        if (crc32C(batch.subarray(AT.attributes)) !== batch.readUInt32BE(AT.crc))
          throw new InputError(`${file} is damaged.`);
        yield {
          next: Number(batch.readBigInt64BE(0)) + batch.readInt32BE(AT.lastOffsetDelta) + 1,
          inTransaction: Boolean(batch.readInt16BE(AT.attributes) & TRANSACTIONAL),
          decode: async () => (await decodeBatch(new Decoder(batch))).records as Decoded[],
        };
      }
    }
  }
}
