import { describe, expect, it } from 'vitest';
import { traceOf } from '../kind';
import kind from './kind';
import report from './report';
import { ENGINE_NAMES } from './scenario';

const base = { version: 1, kind: 'windows', window: { type: 'tumbling', size: '30s' } };
const result = (json) => report.result(traceOf(kind, { ...base, ...json }));

describe('Kafka Streams with several partitions', () => {
  const events = [
    { id: 'a', time: '5s', key: 'x', partition: 0 },
    { id: 'b', time: '100s', key: 'y', partition: 1 },
    { id: 'c', time: '12s', key: 'x', partition: 0 },
  ];
  const streams = { engine: 'kafka-streams', emit: 'final', partitions: 2, events };

  it('keeps a stream time for each', () => {
    expect(result(streams)).toEqual({ outputs: [], dropped: [] });
  });

  it('has one stream time after repartitioning', () => {
    expect(result({ ...streams, repartition: true })).toEqual({
      outputs: [{ after: 1, key: 'x', startMs: 0, endMs: 30_000, events: ['a'] }],
      dropped: ['c'],
    });
  });
});

it('sends Spark’s row a batch later on a busy stream', () => {
  const events = [4, 47, 49].map((time, batch) => ({ time: `${time}s`, batch }));
  const after = (more) => result({ engine: 'spark', maxDelay: '5s', events, ...more }).outputs[0].after;
  expect([after({}), after({ emptyBatches: false })]).toEqual([1, 2]);
});

describe('the clock guard', () => {
  const events = [
    { id: 'a', time: '5s', arrival: '5s' },
    { id: 'fast', time: '2h', arrival: '6s' },
    { id: 'ahead', time: '17s', arrival: '7s' },
    { id: 'slow', time: '1s', arrival: '22s' },
    { id: 'behind', time: '3s', arrival: '23s' },
    { id: 'unjudged', time: '90s' },
  ];

  it.each(ENGINE_NAMES)('sets aside only what is past its bounds, under %s', (engine) => {
    const { outputs, dropped, setAside } = result({
      engine,
      events,
      clockGuard: { ahead: '10s', behind: '20s' },
    });
    expect({ dropped, setAside }).toEqual({ dropped: [], setAside: ['fast', 'slow'] });
    expect(outputs.findLast(({ startMs }) => startMs === 0).events).toEqual(['a', 'ahead', 'behind']);
  });
});

it.each([
  ['europe/london', 'Europe/London'],
  ['America/Port_Of_Spain', 'America/Port_of_Spain'],
  ['utc', 'UTC'],
  ['Asia/Kolkata', 'Asia/Kolkata'],
])('reads the zone %s as %s', (zone, canonical) => {
  const { settings } = kind.parse({ ...base, window: { type: 'calendar', unit: 'day', zone } });
  expect(settings.window.zone).toBe(canonical);
});
