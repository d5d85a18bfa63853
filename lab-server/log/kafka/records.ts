import { isUtf8 } from 'node:buffer';
import type { Message } from 'kafkajs';
import type { LogRecord, StampedRecord } from '../../../src/protocol/log';

type Bytes = Buffer | null;

/** A record or a transaction's marker, as kafkajs decodes it. */
export interface Decoded {
  offset: string;
  timestamp: string;
  key: Bytes;
  value: Bytes;
  headers?: Record<string, Bytes | Bytes[]>;
  isControlRecord?: boolean;
  batchContext?: { inTransaction: boolean; producerId: string };
}

export interface Transaction {
  producerId: string;
  firstOffset: string;
}

/** A marker's key is a version, then 0 for an abort or 1 for a commit. */
export const isAbortMarker = ({ isControlRecord, key }: Decoded) =>
  Boolean(isControlRecord) && key?.readInt16BE(2) === 0;

/** Tells the committed records of a partition from the rest. It must be shown every message, in order. */
export function committedOnly(aborted: readonly Transaction[]) {
  const ahead = [...aborted].sort((a, b) => Number(b.firstOffset) - Number(a.firstOffset));
  const aborting = new Set<string | undefined>();
  return (message: Decoded) => {
    const { inTransaction, producerId } = message.batchContext ?? {};
    while (Number(ahead.at(-1)?.firstOffset) <= Number(message.offset)) aborting.add(ahead.pop()!.producerId);
    if (isAbortMarker(message)) aborting.delete(producerId);
    return !message.isControlRecord && !(inTransaction && aborting.has(producerId));
  };
}

const toBase64 = (bytes: Bytes) => bytes?.toString('base64') ?? null;
const fromBase64 = (text: string | null) => (text === null ? null : Buffer.from(text, 'base64'));

export function toRecord(partition: number, message: Decoded): LogRecord {
  const { offset, timestamp, key, value } = message;
  // kafkajs gathers headers in a plain object, so one named `constructor` comes with the function of that name.
  const headers = Object.entries(message.headers ?? {}).map(
    ([name, values]) => [name, [values].flat().filter((one) => !one || Buffer.isBuffer(one))] as const,
  );
  const isText =
    [key, value].every((bytes) => !bytes || isUtf8(bytes)) &&
    headers.every(([, [first, ...others]]) => first && isUtf8(first) && others.length === 0);
  const eachHeader = <Value>(read: (values: Bytes[]) => Value) =>
    Object.fromEntries(headers.map(([name, values]) => [name, read(values)]));
  return {
    partition,
    offset: Number(offset),
    timestampMs: Number(timestamp),
    key: key?.toString() ?? null,
    value: value?.toString() ?? null,
    ...(headers.length > 0 && { headers: eachHeader(String) }),
    ...(!isText && {
      bytes: { key: toBase64(key), value: toBase64(value), headers: eachHeader((all) => all.map(toBase64)) },
    }),
  };
}

export function toMessage({ key, value, headers, bytes, timestampMs }: StampedRecord): Message {
  const timestamp = String(timestampMs);
  if (!bytes) return { key, value, headers, timestamp };
  // kafkajs cannot write a header that is null.
  const exact = Object.entries(bytes.headers).map(([name, values]) => [
    name,
    values.map((one) => fromBase64(one ?? '')),
  ]);
  return {
    key: fromBase64(bytes.key),
    value: fromBase64(bytes.value),
    headers: Object.fromEntries(exact),
    timestamp,
  };
}
