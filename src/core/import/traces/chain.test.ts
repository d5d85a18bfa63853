import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import budget from '../../budget/kind';
import { resultOf } from '../../budget/result';
import { traceOf } from '../../kind';
import { chainOf } from './chain';
import { readData } from '../read';

const run = (scenario) => resultOf(traceOf(budget, scenario));
const fixture = (name) => readData([readFileSync(new URL(`../fixtures/${name}`, import.meta.url))]);
/** When each recorded hop was called and answered, by the simulation alone. */
const simulated = (scenario) =>
  Object.fromEntries(run(scenario).hops.map(({ name, sentMs, exitMs }) => [name, [sentMs, exitMs]]));

describe.each(['otlp.json', 'jaeger.json'])('the checkout trace in %s', (name) => {
  it('keeps each hop’s own timings, although one clock is 5 s ahead', async () => {
    const { scenario, notes } = await fixture(name);
    expect(simulated(scenario)).toMatchObject({
      'gateway POST /checkout': [0, 1000],
      'orders POST /orders': [40, 930],
      'orders SELECT cart': [100, 250],
      'orders check stock': [260, 560],
      'orders price items': [280, 480],
      'orders charge card': [580, 900],
    });
    expect(notes).toEqual([expect.stringMatching(/^1 span ran outside/)]);
  });

  it('charges the card within a deadline of 920 ms, which the request then misses', async () => {
    const { outcome, hops } = run({ ...(await fixture(name)).scenario, budget: '920ms' });
    expect(outcome).toBe('deadline-exceeded');
    expect(hops.find((hop) => hop.name === 'orders charge card').status).toBe('ok');
  });
});

it('lets a deadline fall in the work that a caller does after its call', async () => {
  const { hops } = run({
    ...(await fixture('../traces/fixtures/trace-order.json')).scenario,
    budget: '900ms',
  });
  expect(hops).toMatchObject([
    { name: 'web report', exitMs: 900, reason: 'during-work' },
    { name: 'db query', startMs: 20, exitMs: 220, status: 'ok', receivedMs: 880 },
  ]);
});

it('reads Zipkin’s two sides of one span as one hop', async () => {
  const { scenario, durationMs } = await fixture('../traces/fixtures/zipkin.json');
  expect(durationMs).toBe(300);
  expect(scenario.calls[0].calls).toEqual([{ name: 'pantry get /stock', network: '10ms', work: '180ms' }]);
  expect(run({ ...scenario, budget: '250ms' })).toMatchObject({
    outcome: 'deadline-exceeded',
    elapsedMs: 250,
  });
});

it('reads a Jaeger answer that holds one trace and no list', async () => {
  const { durationMs, hops } = await fixture('../traces/fixtures/jaeger-data-object.json');
  expect([durationMs, hops.length]).toEqual([400, 2]);
});

it('says so when the root waited for nothing', async () => {
  const { durationMs, notes } = await fixture('../traces/fixtures/trace-async.json');
  expect(durationMs).toBe(0.02);
  expect(notes[0]).toMatch(/^The root waited for nothing.*cover 250\sms\.$/);
});

describe('one trace in every format', () => {
  const TRACE = '00ab0000000000000000000000c0ffee';
  const spans = [
    ['01', '', 'web', 'page', 'server', 0, 1000],
    ['02', '01', 'web', 'cache', 'internal', 10, 10.4],
    ['03', '01', 'web', 'GET /stock', 'client', 100, 522],
    ['04', '03', 'web', 'tcp.connect', 'internal', 101, 104],
    // This service's clock is 600 ms ahead.
    ['05', '03', 'stock', 'count', 'server', 711, 1111],
    ['06', '05', 'stock', 'select', 'client', 811, 911],
    ['07', '01', 'web', 'GET /price', 'client', 530, 952],
    ['08', '07', 'web', 'tcp.connect', 'internal', 531, 534],
    ['09', '01', 'mailer', 'send', 'consumer', 995, 5970],
  ].map(([id, parent, service, name, kind, startMs, endMs]) => ({
    ...{ id: id.padStart(16, '0'), parent: parent && parent.padStart(16, '0'), service, name, kind },
    ...{ startUs: 1775552400e6 + startMs * 1000, endUs: 1775552400e6 + endMs * 1000 },
  }));

  const otlp = (id = (hex) => hex) =>
    spans.map((span) => ({
      resource: { attributes: [{ key: 'service.name', value: { stringValue: span.service } }] },
      scopeSpans: [
        {
          spans: [
            {
              ...{ traceId: id(TRACE), spanId: id(span.id), parentSpanId: id(span.parent), name: span.name },
              kind: `SPAN_KIND_${span.kind.toUpperCase()}`,
              ...{ startTimeUnixNano: `${span.startUs}000`, endTimeUnixNano: `${span.endUs}000` },
            },
          ],
        },
      ],
    }));
  const base64 = (hex) => Buffer.from(hex, 'hex').toString('base64');
  const jaeger = {
    spans: spans.map((span) => ({
      ...{ traceID: TRACE.slice(2), spanID: span.id, operationName: span.name },
      references: span.parent ? [{ refType: 'CHILD_OF', spanID: span.parent }] : [],
      ...{ startTime: span.startUs, duration: span.endUs - span.startUs },
      ...{ process: { serviceName: span.service }, tags: [{ key: 'span.kind', value: span.kind }] },
    })),
  };
  const zipkin = spans.map((span) => ({
    ...{ traceId: TRACE, id: span.id, parentId: span.parent || undefined, name: span.name },
    kind: span.kind === 'internal' ? undefined : span.kind.toUpperCase(),
    ...{ timestamp: span.startUs, duration: span.endUs - span.startUs },
    localEndpoint: { serviceName: span.service },
  }));

  it.each([
    ['OTLP', [{ resourceSpans: otlp() }]],
    ['Jaeger', [{ data: [jaeger] }]],
    ['Jaeger’s API v3', [{ result: { resourceSpans: otlp() } }]],
    ['Tempo', [{ batches: otlp(base64) }]],
    ['Tempo’s API v2', [{ trace: { resourceSpans: otlp(base64) } }]],
    ['a Collector file that starts with metrics', [{ resourceMetrics: [] }, { resourceSpans: otlp() }]],
    ['a Collector file that starts with logs', [{ resourceLogs: [] }, { resourceSpans: otlp() }]],
    ['Zipkin', [zipkin]],
    ['Zipkin’s list of traces', [[zipkin]]],
    ['Zipkin, a span on each line', zipkin],
  ])('%s', async (_, documents) => {
    const file = Buffer.from(documents.map((document) => JSON.stringify(document)).join('\n'));
    const { hops, scenario } = await readData([file], { trace: TRACE.toUpperCase() });
    expect(hops.map(({ name, startMs, durationMs }) => [name, startMs, durationMs])).toEqual([
      ['web page', 0, 1000],
      ['web cache', 10, 0.4],
      ['stock count', 100, 422],
      ['stock select', 211, 100],
      ['web GET /price', 530, 422],
      ['web tcp.connect', 531, 3],
    ]);
    expect(simulated(scenario)).toMatchObject({ 'web cache': [10, 11], 'stock select': [211, 311] });
  });

  it('takes no log for a trace because its lines name one', async () => {
    const log = [1, 2, 3].map((n) =>
      JSON.stringify({ traceId: TRACE, id: n, timestamp: 1775552400000 + n, duration: 5 }),
    );
    expect(await readData([Buffer.from(log.join('\n'))])).toHaveProperty('events');
  });
});

it('makes a chain of any tree of spans, in which each hop starts and ends when its span did', () => {
  const shape = fc.tuple(
    fc.nat(),
    fc.nat(900_000),
    fc.nat(400_000),
    fc.constantFrom('client', 'server', 'internal'),
  );
  fc.assert(
    fc.property(fc.array(shape, { maxLength: 700, size: 'max' }), (shapes) => {
      const root = { trace: 't', id: '0', parent: '', service: '', operation: '0', startUs: 0, endUs: 1e6 };
      const spans = shapes.map(([parent, startUs, us, kind], at) => ({
        ...{ ...root, id: `${at + 1}`, operation: `${at + 1}`, parent: `${parent % (at + 1)}` },
        ...{ startUs, endUs: startUs + us, kind },
      }));
      const { scenario, hops } = chainOf([root, ...spans]);
      expect(run(scenario)).toMatchObject({ outcome: 'ok', elapsedMs: 1000 });
      const times = simulated(scenario);
      for (const { name, startMs, durationMs } of hops) {
        const [sentMs, exitMs] = times[name];
        expect(Math.abs(sentMs - startMs)).toBeLessThanOrEqual(1.5);
        expect(exitMs).toBeLessThanOrEqual(startMs + durationMs + 1.5);
        if (!spans.some(({ id, kind }) => id === name && kind === 'server'))
          expect(exitMs).toBeGreaterThanOrEqual(startMs + durationMs - 1.5);
      }
    }),
    { numRuns: 25 },
  );
});
