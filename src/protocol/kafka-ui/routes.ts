import * as z from 'zod/mini';
import { murmur2 } from '../../core/join/partitioners';
import { InputError } from '../../core/problem';
import { parseWith, quoted } from '../../core/schema';
import type { Lab, Send } from '../lab';
import { LogError, noTopic } from '../log-error';
import { errorReply, RouteError } from './errors';
import { messageStream } from './messages';

export interface LabRequest {
  method: string;
  /** Path and query, from `/api/clusters` on. */
  url: string;
  body?: string;
  /** The `Idempotency-Key` header. */
  idempotencyKey?: string;
}

export interface LabReply {
  status: number;
  headers: Record<string, string>;
  body: string | ReadableStream<Uint8Array>;
}

const ROUTE = /^\/api\/clusters(?:\/([^/]+)\/topics(?:\/([^/]+)(\/messages(?:\/v2)?)?)?)?\/?$/;
const EMPTY: LabReply = { status: 200, headers: {}, body: '' };
const json = (body: unknown, status = 200): LabReply => ({
  status,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(body),
});

const text = z.nullish(z.string());
const serde = z.nullish(z.literal('String'));
const newTopic = z.object({ name: z.string(), partitions: z.int() });
const newMessage = z.object({
  partition: z.int(),
  key: text,
  value: text,
  content: text,
  headers: z.nullish(z.record(z.string(), z.string())),
  keySerde: serde,
  valueSerde: serde,
});

function readBody<Schema extends z.ZodMiniType>(schema: Schema, body = '') {
  try {
    return parseWith(schema, JSON.parse(body));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new RouteError('bad-body', `The body is not JSON (${error.message}). Check the quotes around it.`);
  }
}

/** The same key with another body is another write, so that a key used twice by mistake loses nothing. */
function sendOf({ idempotencyKey: key, body = '' }: LabRequest): Send | undefined {
  if (key === undefined) return undefined;
  if (!/^[ -~]{1,100}$/.test(key))
    throw new RouteError(
      'bad-body',
      'An Idempotency-Key has from 1 to 100 ASCII characters, such as a UUID.',
    );
  return { id: `${key.replaceAll('.', '%2E')}:${murmur2(new TextEncoder().encode(body))}`, again: true };
}

async function topicView(lab: Lab, name: string) {
  const topic = await lab.describe(name);
  if (!topic) throw noTopic();
  const { replicationFactor, partitions } = topic;
  return { name, internal: false, partitionCount: partitions.length, replicationFactor, partitions };
}

async function listTopics(lab: Lab, query: URLSearchParams) {
  const positive = (name: string, otherwise: number) =>
    /^[1-9]\d{0,8}$/.test(query.get(name) ?? '') ? Number(query.get(name)) : otherwise;
  const [page, perPage] = [positive('page', 1), positive('perPage', 25)];
  const names = [...(await lab.topics()).keys()].sort();
  const shown = names.slice((page - 1) * perPage, page * perPage);
  const topics = await Promise.all(shown.map((name) => topicView(lab, name)));
  return { pageCount: Math.ceil(names.length / perPage), topics };
}

async function route(lab: Lab, request: LabRequest, brokerCount: number): Promise<LabReply> {
  const { method, url, body } = request;
  const [path] = url.split('?', 1);
  const query = new URLSearchParams(url.slice(path.length));
  const [matched, cluster, topic, rest = ''] = ROUTE.exec(path) ?? [];
  if (cluster && cluster !== 'lab') throw new RouteError('no-cluster', 'Cluster not found');

  switch (matched && `${method} ${topic ? `topic${rest}` : cluster ? 'topics' : 'clusters'}`) {
    case 'GET clusters':
      return json([{ name: 'lab', status: 'ONLINE', brokerCount, topicCount: (await lab.topics()).size }]);
    case 'GET topics':
      return json(await listTopics(lab, query));
    case 'POST topics': {
      const { name, partitions } = readBody(newTopic, body);
      if (await lab.createTopic(name, partitions)) return json(await topicView(lab, name));
      throw new LogError('bad-topic', `Topic '${name}' already exists.`);
    }
    case 'GET topic':
      return json(await topicView(lab, topic));
    case 'DELETE topic':
      if (await lab.deleteTopic(topic)) return EMPTY;
      throw noTopic();
    case 'POST topic/messages': {
      const { partition, key = null, value, content = null, headers } = readBody(newMessage, body);
      await lab.append(
        topic,
        [{ partition, key, value: value ?? content, ...(headers && { headers }) }],
        sendOf(request),
      );
      return EMPTY;
    }
    case 'GET topic/messages/v2': {
      const headers = { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' };
      return { status: 200, headers, body: await messageStream(lab, topic, query) };
    }
    default: {
      const hint = rest ? 'POST to …/messages and GET …/messages/v2' : 'start at /api/clusters/lab/topics';
      throw new RouteError('no-route', `A lab has no route ${method} ${quoted(path)}: ${hint}.`);
    }
  }
}

/** The subset of Kafka UI's HTTP API that a lab speaks (docs/http-api.md), free of any framework. */
export async function answer(lab: Lab, request: LabRequest, brokerCount = 1): Promise<LabReply> {
  try {
    return await route(lab, request, brokerCount);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { status, body } = errorReply(error);
    return json(body, status);
  }
}
