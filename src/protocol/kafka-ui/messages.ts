import { quoted } from '../../core/schema';
import { listed } from '../../core/words';
import { inArrivalOrder } from '../arrival';
import { follow } from '../follow';
import type { Lab } from '../lab';
import type { LogRecord, PartitionInfo } from '../log';
import { checkPartitions } from '../log-error';
import { RouteError } from './errors';

const MODES = ['EARLIEST', 'FROM_OFFSET', 'FROM_TIMESTAMP', 'LATEST', 'TO_OFFSET', 'TO_TIMESTAMP', 'TAILING'];

function oneOf(name: string, value: string, allowed: string[]) {
  if (allowed.includes(value)) return value;
  throw new RouteError('bad-query', `${name} cannot be ${quoted(value)}. Write ${listed(allowed, 'or')}.`);
}

function wholeNumber(name: string, text: string | null) {
  if (text !== null && /^\d{1,15}$/.test(text.trim())) return Number(text);
  const given = text === null ? 'is missing' : `cannot be ${quoted(text)}`;
  throw new RouteError('bad-query', `${name} ${given}. Write a whole number.`);
}

function readQuery(query: URLSearchParams, all: PartitionInfo[]) {
  const sought = () => oneOf('seekType', query.get('seekType') ?? 'LATEST', ['BEGINNING', 'LATEST']);
  const mode = oneOf('mode', query.get('mode') ?? sought().replace('BEGINNING', 'EARLIEST'), MODES);
  const boundName = mode.split('_')[1]?.toLowerCase();
  const limit = Number(query.get('limit'));
  const wanted = (query.getAll('partitions').join().match(/[^,]+/g) ?? []).map((text) => ({
    partition: wholeNumber('partitions', text),
  }));
  checkPartitions(wanted, all.length);
  return {
    mode,
    bound: boundName ? wholeNumber(boundName, query.get(boundName)) : 0,
    limit: Number.isInteger(limit) && limit >= 1 && limit <= 500 ? limit : 100,
    wants: (partition: number) => wanted.length === 0 || wanted.some((one) => one.partition === partition),
  };
}
type Query = ReturnType<typeof readQuery>;

const isNewestFirst = (mode: string) => mode === 'LATEST' || mode.startsWith('TO_');

/** The offsets of a partition to look through. Going back from an offset, that is no more than `reach` of them. */
function span(
  { mode, bound, wants }: Query,
  { partition, offsetMin, offsetMax }: PartitionInfo,
  reach: number,
) {
  const within = (offset: number) => Math.min(Math.max(offset, offsetMin), offsetMax);
  if (!wants(partition)) return { from: offsetMax, to: offsetMax };
  if (mode === 'FROM_OFFSET') return { from: within(bound), to: offsetMax };
  if (mode === 'TO_OFFSET') return { from: within(within(bound) - reach), to: within(bound) };
  return { from: mode === 'LATEST' ? within(offsetMax - reach) : offsetMin, to: offsetMax };
}

async function select(
  lab: Lab,
  topic: string,
  partitions: PartitionInfo[],
  query: Query,
  reach = query.limit,
): Promise<LogRecord[]> {
  const { mode, bound, limit } = query;
  const newestFirst = isNewestFirst(mode);
  const matches = ({ timestampMs }: LogRecord) =>
    mode === 'FROM_TIMESTAMP' ? timestampMs >= bound : mode !== 'TO_TIMESTAMP' || timestampMs < bound;
  const keep = (records: LogRecord[]) => (newestFirst ? records.slice(-limit) : records.slice(0, limit));

  const scans = partitions.map((info) => ({ ...span(query, info, reach), info, found: [] as LogRecord[] }));
  const isOpen = ({ from, to, found }: (typeof scans)[number]) =>
    from < to && (newestFirst || found.length < limit);
  while (scans.some(isOpen)) {
    const from = scans.map((scan) => (isOpen(scan) ? scan.from : scan.info.offsetMax));
    const slices = await lab.read(topic, from);
    for (const scan of scans.filter(isOpen)) {
      const { records = [], next = 0, end = 0 } = slices?.[scan.info.partition] ?? {};
      scan.found = keep([...scan.found, ...records.filter((one) => one.offset < scan.to && matches(one))]);
      scan.from = next < end ? next : scan.to;
    }
  }
  // Transactions and compaction leave offsets with no record, so the newest may lie further back.
  const hasMore = (info: PartitionInfo) => span(query, info, Infinity).from < span(query, info, reach).from;
  if (scans.some(({ info, found }) => found.length < limit && hasMore(info)))
    return select(lab, topic, partitions, query, 4 * reach);
  const selected = keep(inArrivalOrder(scans.map(({ found }) => found)));
  return newestFirst ? selected.reverse() : selected;
}

const event = (data: object) => `data:${JSON.stringify(data)}\n\n`;
const LISTENING = event({ type: 'PHASE', phase: { name: 'Consumer created' } });

// Shell pipelines cut this text with grep, so the order of its fields is part of the contract.
const messageEvent = ({ partition, offset, timestampMs, key, headers = {}, value }: LogRecord) =>
  event({
    type: 'MESSAGE',
    message: {
      partition,
      offset,
      timestamp: new Date(timestampMs).toJSON(),
      timestampType: 'CREATE_TIME',
      key,
      headers,
      value,
    },
  });

async function tail(lab: Lab, topic: string, partitions: PartitionInfo[], { wants }: Query) {
  const newest = partitions.map(({ offsetMax }) => offsetMax);
  // A transaction that is open now is still to come.
  const ends = (await lab.read(topic, newest))?.map(({ end }, partition) =>
    Math.min(end, newest[partition] ?? 0),
  );
  const encoder = new TextEncoder();
  let stop: () => void;
  let resume = () => {};
  return new ReadableStream<Uint8Array>({
    start(stream) {
      stream.enqueue(encoder.encode(LISTENING));
      stop = follow(
        lab,
        topic,
        async (update) => {
          const records = inArrivalOrder(update.partitions.filter((_, partition) => wants(partition)));
          if (records.length === 0) return;
          const taken = new Promise<void>((resolve) => (resume = resolve));
          stream.enqueue(encoder.encode(records.map(messageEvent).join('')));
          await taken;
        },
        ends,
      );
    },
    pull: () => resume(),
    cancel: () => stop(),
  });
}

/** The event stream of `GET …/messages/v2`. */
export async function messageStream(lab: Lab, topic: string, parameters: URLSearchParams) {
  const partitions = (await lab.describe(topic))?.partitions ?? [];
  const query = readQuery(parameters, partitions);
  if (query.mode === 'TAILING') return tail(lab, topic, partitions, query);
  const records = await select(lab, topic, partitions, query);
  const done = event({ type: 'DONE', consuming: { messagesConsumed: records.length }, cursor: null });
  return LISTENING + records.map(messageEvent).join('') + done;
}
