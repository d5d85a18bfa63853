import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as z from 'zod/mini';
import { jsonSchemaOf } from '../../json-schema';
import { traceOf } from '../../kind';
import { quickEvent, stepSchemas } from '../../streaming';
import { fiveSales } from './samples';
import kind from '../kind';
import report from '../report';

const sliding = (size, step, offset = '0s') => ({ type: 'sliding', size, step, offset });
const time = '1s';

it.each([
  [{ events: [{ time }, { time: 'abc' }] }, 'events[1].time: "abc" is not a time'],
  [{ events: [{ id: 'a' }] }, 'events[0].time: is missing'],
  [{ events: [7] }, 'events[0]: cannot be 7'],
  [{ events: null }, 'events: cannot be null. Write a list.'],
  [{ events: [{ time, tmie: 1 }] }, 'events[0].tmie: is not a field here'],
  [
    {
      events: [
        { time, id: 'a' },
        { time, id: 'a' },
      ],
    },
    'events[1].id: "a" is used twice',
  ],
  [{ events: [{ time }, { time, id: '#0' }] }, 'events[1].id: "#0" names step 0'],
  [{ events: [{ time, partition: 1 }] }, 'events[0].partition: must be below "partitions", which is 1'],
  [
    {
      events: [
        { time, batch: 1 },
        { time, batch: 0 },
      ],
    },
    'events[1].batch: cannot fall',
  ],
  [{ events: [{ end: true }, { time }] }, 'events[0].end: must be the last step'],
  [{ events: [{ time, windows: [{ start: time, end: time }] }] }, 'events[0].windows[0].end: must be after'],
  [{ window: { type: 'tumbling', size: '0s' } }, 'window.size: must be more than 0'],
  [{ window: { type: 'session', gap: '0s' } }, 'window.gap: must be more than 0'],
  [
    { window: { type: 'calendar', unit: 'day', zone: 'Mars/Tharsis' } },
    'window.zone: is not a known time zone',
  ],
  [{ window: sliding('1h', '1ms') }, 'window.step: would put each event in 3,600,000 windows'],
  [
    { window: sliding('1h', '1s'), stream: { count: 100_000 } },
    'window.step: would make more than 60,000,000',
  ],
  [{ early: 0 }, 'early: must be'],
  [{ stream: { count: 1e9 } }, 'stream.count: must be at most 2000000'],
  [
    { engine: 'flink', window: sliding('60s', '10s', '10s') },
    'window.offset: Flink needs an offset shorter than the step',
  ],
  [{ engine: 'flink', latePolicy: 'retract' }, 'latePolicy: Flink has no setting that retracts'],
  [{ engine: 'kafka-streams', maxDelay: '1s' }, 'maxDelay: Kafka Streams has no watermark'],
  [
    { engine: 'kafka-streams', window: sliding('1s', '2s') },
    'window.step: Kafka Streams takes no step above',
  ],
  [{ engine: 'spark', allowedLateness: '1s' }, 'allowedLateness: Spark has no allowed lateness'],
  [
    { engine: 'spark', emit: 'updates', window: { type: 'session', gap: '1s' } },
    'emit: Spark has no update mode',
  ],
  [{ engine: 'beam', window: sliding('60s', '10s', '-1s') }, 'window.offset: Beam takes no negative offset'],
])('refuses %j', (fields, message) =>
  expect(() => traceOf(kind, { ...fiveSales, ...fields })).toThrow(message),
);

it('reads an event on the fast path only as the schema would', () => {
  const value = fc.constantFrom(
    '5s',
    '007ms',
    '-1s',
    '1.5m',
    'x',
    '2026-03-14T10:00:58Z',
    0,
    3,
    -1,
    1.5,
    5000,
    null,
    {},
  );
  const fields = ['id', 'key', 'label', 'arrival', 'partition', 'value', 'batch', 'other'];
  const extras = fc.dictionary(fc.constantFrom(...fields), value, { maxKeys: 2 });
  fc.assert(
    fc.property(value, extras, (time, rest) => {
      expect(quickEvent({ time, ...rest })).toEqual(z.safeParse(stepSchemas[0], { time, ...rest }).data);
    }),
    { numRuns: 2000 },
  );
});

it('describes events and settings to an editor', () => {
  const { properties, required } = jsonSchemaOf(report.schema);
  expect(required).toEqual(['version', 'kind', 'window']);
  expect(properties.events.items.anyOf[0].required).toEqual(['time']);
});
