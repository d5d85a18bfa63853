import type { Producer } from './scenario';

/** MurmurHash2 with Kafka's seed, made positive as the Java producer does. */
export function murmur2(bytes: Uint8Array): number {
  const mix = (value: number) => Math.imul(value, 0x5bd1e995);
  const word = (at: number) =>
    bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  let hash = 0x9747b28c ^ bytes.length;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) {
    const mixed = mix(word(at));
    hash = mix(hash) ^ mix(mixed ^ (mixed >>> 24));
  }
  if (at < bytes.length) hash = mix(hash ^ word(at));
  hash = mix(hash ^ (hash >>> 13));
  return (hash ^ (hash >>> 15)) & 0x7fffffff;
}

/** The default of librdkafka, and so of kcat and most Python, Go and .NET clients built on it. */
function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

const encoder = new TextEncoder();

export const partitionFor = (key: string, { partitions, partitioner }: Producer) =>
  ({ murmur2, crc32 })[partitioner](encoder.encode(key)) % partitions;
