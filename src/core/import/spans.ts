import { valueAt } from '../json';

/** A span of either format. Times are in microseconds, which a double holds exactly. */
export interface Span {
  trace: string;
  id: string;
  parent: string;
  service: string;
  operation: string;
  startUs: number;
  endUs: number;
  /** The caller's side of a remote call. */
  isClient: boolean;
  /** Its parent did not wait for it. */
  follows: boolean;
  failed: boolean;
}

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
      trace: textAt(span, 'traceId'),
      id: textAt(span, 'spanId'),
      parent: textAt(span, 'parentSpanId'),
      service,
      operation: textAt(span, 'name'),
      startUs: microseconds(span, 'startTimeUnixNano'),
      endUs: microseconds(span, 'endTimeUnixNano'),
      isClient: /^3$|CLIENT/.test(textAt(span, 'kind')),
      follows: /^5$|CONSUMER/.test(textAt(span, 'kind')),
      failed: /^2$|ERROR/.test(textAt(at(span, 'status'), 'code')),
    }));
}

function jaegerSpans(trace: unknown): Span[] {
  return listAt(trace, 'spans').map((span) => {
    const references = listAt(span, 'references');
    const parent = references.find((one) => at(one, 'refType') === 'CHILD_OF') ?? references[0];
    const owner = at(span, 'process') ?? valueAt(trace, ['processes', textAt(span, 'processID')]);
    const startUs = parseFloat(textAt(span, 'startTime'));
    const tags = listAt(span, 'tags');
    return {
      trace: textAt(span, 'traceID'),
      id: textAt(span, 'spanID'),
      parent: textAt(parent, 'spanID') || textAt(span, 'parentSpanID'),
      service: textAt(owner, 'serviceName'),
      operation: textAt(span, 'operationName'),
      startUs,
      endUs: startUs + parseFloat(textAt(span, 'duration')),
      isClient: tagOf(tags, 'span.kind') === 'client',
      follows: at(parent, 'refType') === 'FOLLOWS_FROM',
      failed: [true, 'true'].includes(tagOf(tags, 'error') as string),
    };
  });
}

/** The spans of one OTLP JSON or Jaeger JSON document. */
export function spansIn(document: unknown): Span[] {
  const traces = Array.isArray(document) ? document : [document, ...listAt(document, 'data')];
  return [...listAt(document, 'resourceSpans', 'batches').flatMap(otlpSpans), ...traces.flatMap(jaegerSpans)];
}
