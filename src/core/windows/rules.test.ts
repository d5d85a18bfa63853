import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { windowsScenarios } from '../../../e2e/support/windows-scenarios';
import { traceOf } from '../kind';
import { ENGINE_NAMES } from '../streaming';
import { streamEvents } from './scenario/samples';
import kind from './kind';
import report from './report';

const base = { version: 1, kind: 'windows', window: { type: 'tumbling', size: '30s' } };
const result = (json) => report.result(traceOf(kind, { ...base, ...json }));
const rowsOf = ({ outputs }) =>
  outputs.map(({ key, startMs, endMs, events }) => `${key} ${startMs} ${endMs} ${events}`).sort();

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

  it('gives the rows that each partition would give alone, in windows that are many and deep', () => {
    const stream = { count: 3000, every: '50ms', disorder: '60s', keys: 3 };
    const events = streamEvents(stream, 3);
    const json = {
      engine: 'kafka-streams',
      emit: 'final',
      window: { type: 'tumbling', size: '200ms' },
      allowedLateness: '40s',
    };
    const together = result({ ...json, partitions: 3, events });
    const alone = [0, 1, 2].map((own) =>
      result({
        ...json,
        partitions: 3,
        repartition: true,
        events: events.filter(({ partition = 0 }) => partition === own),
      }),
    );
    expect(together.dropped.length).toBeGreaterThan(0);
    expect(together.dropped.sort()).toEqual(alone.flatMap(({ dropped }) => dropped).sort());
    expect(rowsOf(together)).toEqual(alone.flatMap(rowsOf).sort());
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

  it('gives the rows and drops of a stream in which those events were only time passing', () => {
    let met = 0;
    const scenarios = windowsScenarios({
      more: { clockGuard: fc.constant({ ahead: '2ms', behind: '6ms' }), emptyBatches: fc.constant(true) },
    });
    fc.assert(
      fc.property(scenarios, ({ clockGuard, ...json }) => {
        const [first, ...rest] = json.events;
        const isBad = ({ time, arrival }) => Math.abs(parseInt(time) - parseInt(arrival) + 2) > 4;
        // The first event starts the clock, and a wait would end one of Spark's batches.
        fc.pre(first?.arrival !== undefined && !isBad(first) && !rest.some((step) => 'batch' in step));
        let nowMs = parseInt(first.arrival);
        const events = json.events.map((step) => {
          const passedMs = step.wait
            ? parseInt(step.wait)
            : Math.max(0, parseInt(step.arrival ?? '0') - nowMs);
          nowMs += passedMs;
          if (!isBad(step)) return step;
          return passedMs ? { wait: `${passedMs}ms` } : undefined;
        });
        const [guarded, filtered] = [
          result({ ...json, clockGuard }),
          result({ ...json, events: events.filter(Boolean) }),
        ];
        expect(guarded.setAside).toEqual(json.events.filter(isBad).map(({ id }) => id));
        expect([rowsOf(guarded), guarded.dropped]).toEqual([rowsOf(filtered), filtered.dropped]);
        met += guarded.setAside.length;
      }),
    );
    expect(met).toBeGreaterThan(100);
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
