import * as z from 'zod/mini';
import { isObject, valueAt } from '../../json';

/** A span of any format. Times are in microseconds, which a double holds exactly. */
export interface Span {
  trace: string;
  id: string;
  parent: string;
  service: string;
  operation: string;
  startUs: number;
  endUs: number;
  kind: (typeof KINDS)[number];
  /** Its parent did not wait for it. */
  follows: boolean;
  failed: boolean;
}

/** In the order of OTLP's numbers for them, from 1. */
const KINDS = ['internal', 'server', 'client', 'producer', 'consumer'] as const;
const MOST_WRAPPERS = 4;
/** 1973 in microseconds. An ordinary event's timestamp is smaller, being in seconds or milliseconds. */
const LEAST_EPOCH_US = 1e14;

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const at = (holder: unknown, name: string) => valueAt(holder, [name]) ?? valueAt(holder, [snakeCase(name)]);
const textAt = (holder: unknown, name: string) => {
  const value = at(holder, name);
  return typeof value === 'object' ? '' : String(value ?? '');
};
const listAt = (holder: unknown, ...names: string[]): unknown[] =>
  names.map((name) => at(holder, name)).find(Array.isArray) ?? [];
const tagOf = (tags: unknown[], key: string) =>
  at(
    tags.find((tag) => at(tag, 'key') === key),
    'value',
  );

/** An id in small hex digits. Protobuf's own JSON, which Tempo gives, writes ids in base64. */
export const hexId = (id: string) =>
  /^([a-z\d+/]{11}=|[a-z\d+/]{22}==)$/i.test(id)
    ? z.util.uint8ArrayToHex(z.util.base64ToUint8Array(id))
    : id.toLowerCase();

const idAt = (holder: unknown, name: string) => hexId(textAt(holder, name));

function kindOf(written: unknown, follows = false): Pick<Span, 'kind' | 'follows'> {
  const name = String(written).toLowerCase();
  const kind = KINDS[Number(name) - 1] ?? KINDS.find((one) => name.endsWith(one)) ?? 'internal';
  return { kind, follows: follows || kind === 'consumer' };
}

function otlpSpans(resourceSpans: unknown): Span[] {
  const service = textAt(
    tagOf(listAt(at(resourceSpans, 'resource'), 'attributes'), 'service.name'),
    'stringValue',
  );
  const microseconds = (span: unknown, name: string) =>
    textAt(span, name) ? Number(textAt(span, name).slice(0, -3)) : NaN;
  return listAt(resourceSpans, 'scopeSpans', 'instrumentationLibrarySpans')
    .flatMap((scope) => listAt(scope, 'spans'))
    .map((span) => ({
      trace: idAt(span, 'traceId'),
      id: idAt(span, 'spanId'),
      parent: idAt(span, 'parentSpanId'),
      service,
      operation: textAt(span, 'name'),
      startUs: microseconds(span, 'startTimeUnixNano'),
      endUs: microseconds(span, 'endTimeUnixNano'),
      ...kindOf(textAt(span, 'kind')),
      failed: /^2$|ERROR/.test(textAt(at(span, 'status'), 'code')),
    }));
}

function jaegerSpan(span: unknown, trace: unknown): Span {
  const references = listAt(span, 'references');
  const parent = references.find((one) => at(one, 'refType') === 'CHILD_OF') ?? references[0];
  const owner = at(span, 'process') ?? valueAt(trace, ['processes', textAt(span, 'processID')]);
  const startUs = parseFloat(textAt(span, 'startTime'));
  const tags = listAt(span, 'tags');
  return {
    trace: idAt(span, 'traceID'),
    id: idAt(span, 'spanID'),
    parent: idAt(parent, 'spanID') || idAt(span, 'parentSpanID'),
    service: textAt(owner, 'serviceName'),
    operation: textAt(span, 'operationName'),
    startUs,
    endUs: startUs + parseFloat(textAt(span, 'duration')),
    ...kindOf(tagOf(tags, 'span.kind'), at(parent, 'refType') === 'FOLLOWS_FROM'),
    failed: [true, 'true'].includes(tagOf(tags, 'error') as string),
  };
}

const isZipkin = (span: unknown) =>
  Boolean(textAt(span, 'traceId') && textAt(span, 'id')) &&
  (isObject(at(span, 'localEndpoint')) ||
    (Number(textAt(span, 'timestamp')) > LEAST_EPOCH_US && typeof at(span, 'duration') === 'number'));

function zipkinSpan(span: unknown): Span {
  const startUs = parseFloat(textAt(span, 'timestamp'));
  return {
    trace: idAt(span, 'traceId'),
    id: idAt(span, 'id'),
    parent: idAt(span, 'parentId'),
    service: textAt(at(span, 'localEndpoint'), 'serviceName'),
    operation: textAt(span, 'name'),
    startUs,
    endUs: startUs + parseFloat(textAt(span, 'duration')),
    ...kindOf(textAt(span, 'kind')),
    failed: valueAt(span, ['tags', 'error']) !== undefined,
  };
}

/** The spans of an OTLP, Jaeger or Zipkin document, under whatever an API has wrapped it in. */
export function spansIn(value: unknown, wrappers = 0): Span[] {
  if (typeof value !== 'object' || value === null || wrappers > MOST_WRAPPERS) return [];
  const resources = listAt(value, 'resourceSpans', 'batches').flatMap(otlpSpans);
  if (resources.length > 0) return resources;
  const spans = listAt(value, 'spans');
  if (at(spans[0], 'spanID') !== undefined) return spans.map((span) => jaegerSpan(span, value));
  if (isZipkin(value)) return [zipkinSpan(value)];
  return Object.values(value).flatMap((member) => spansIn(member, wrappers + 1));
}

/** Whether a file holds traces, given its first value and its first text. A Collector writes metrics and logs between them. */
export const holdsTraces = (first: unknown, head: string) =>
  ['resourceSpans', 'resourceMetrics'].some((name) => at(first, name) !== undefined) ||
  /^\{\s*"resource_?spans"/im.test(head) ||
  spansIn(first).length > 0;
