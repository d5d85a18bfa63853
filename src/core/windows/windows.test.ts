import { describe, expect, it } from 'vitest';
import { traceOf } from '../kind';
import { curveOf, lanesAt, phasesOf, rowMembers } from '../streaming';
import { fiveSales, streamEvents } from './scenario/samples';
import { whyEvent } from './why/event';
import { whyRow } from './why/row';
import { whyWindow } from './why/window';
import kind from './kind';

const run = (fields = {}) => traceOf(kind, { ...fiveSales, ...fields });
const facts = (fields = {}) => kind.facts(run(fields));
const at = (...times) => times.map((time) => (typeof time === 'number' ? { time: `${time}s` } : time));
const plain = ({ sentence }) => sentence.replaceAll('\u00a0', ' ');
const rows = (fields) =>
  facts(fields).rowList.map(
    (row) => `${row.after}: ${row.startMs / 1000}-${row.endMs / 1000} ${row.value} ${row.timing}`,
  );
const session = (gap) => ({ type: 'session', gap });

describe('the five sales', () => {
  it.each([
    ['2s', ['milk', 'eggs']],
    ['3s', ['eggs']],
    ['5s', ['eggs']],
    ['6s', []],
  ])('at %s of lateness drop %j', (allowedLateness, ids) =>
    expect(facts({ allowedLateness }).droppedIds).toEqual(ids),
  );

  it('keep out of order, late and dropped apart', () => {
    expect(facts({ allowedLateness: '5s' })).toMatchObject({
      outOfOrderIds: ['milk', 'eggs'],
      lateIds: ['milk'],
      droppedIds: ['eggs'],
    });
    expect(facts({ maxDelay: '6s' })).toMatchObject({ outOfOrder: 2, late: 0, dropped: 0 });
  });

  it('name the least lateness for each dropped sale, and draw the curve from them', () => {
    const events = [...fiveSales.events, { id: 'tea', key: 'till', time: '30s' }];
    expect(facts({ events }).leastLatenessMs).toEqual({ milk: 2001, eggs: 5001, tea: 65_001 });
    expect(curveOf(run())).toMatchObject({ waitMs: [0, 2001, 5001], kept: [3, 4, 5] });
  });

  it('explain an event, a window and a row with the numbers', () => {
    const trace = run({ allowedLateness: '5s' });
    expect(plain(whyEvent(trace, 4))).toBe(
      'Eggs (70 s) is dropped: its window closed at 120 + 5 = 125 s and the watermark was already 125 s. Rice took it that far. A lateness above 5 s, such as 6 s, would have kept it.',
    );
    expect(whyEvent(trace, 4).equation.map((part) => part.value ?? part)).toEqual([
      '125',
      '≥',
      '120',
      '+',
      '5',
    ]);
    expect(plain(whyWindow(trace, 0, 3))).toContain(
      'takes late ones until 60 + 5 = 65 s. The watermark is at 62 s.',
    );
    expect(plain(whyRow(trace, 1))).toContain('This row has 2 events and the row before had 1 event.');
  });

  it('wait 3.5 s on average for a first row', () => expect(facts().firstRowWaitMs).toBe((2000 + 5000) / 2));
});

describe('late policies, at 5 s of lateness', () => {
  it.each([
    ['drop', { rowValues: [1, 1], lost: 2, downstreamSum: 2, correctSum: 2 }],
    ['side-output', { rowValues: [1, 2, 1], lost: 0, diverted: 1 }],
    ['refire', { rowValues: [1, 2, 1], downstreamSum: 4, upsertedSum: 3, correctSum: 3, overcount: 1 }],
    ['retract', { rowValues: [1, 1, 2, 1], retractions: 1, downstreamSum: 3, overcount: 0 }],
  ])('%s', (latePolicy, expected) =>
    expect(facts({ latePolicy, allowedLateness: '5s' })).toMatchObject(expected),
  );

  it('retracts both sessions that a late event merges, where an upsert would keep them', () => {
    const fields = { window: session('10s'), allowedLateness: '60s', events: at(0, 20, 50, 10) };
    expect(facts(fields)).toMatchObject({ merges: 1, upsertedSum: 5, correctSum: 3 });
    expect(facts({ ...fields, latePolicy: 'retract' })).toMatchObject({ retractions: 2, downstreamSum: 3 });
  });
});

describe('sessions', () => {
  it('grow, fire and merge step by step', () => {
    const trace = run({ window: session('10s'), allowedLateness: '60s', events: at(0, 5, 25, 15) });
    expect(phasesOf(trace, 0).map(({ step, endMs, state }) => [step, endMs, state])).toEqual([
      [0, 10_000, 'filling'],
      [1, 15_000, 'filling'],
      [2, 15_000, 'lingering'],
      [3, 15_000, 'merged'],
    ]);
    expect(phasesOf(trace, 2)).toEqual([{ step: 3, startMs: 0, endMs: 35_000, state: 'filling' }]);
  });

  it('need only enough lateness to hold the session that an event touches', () => {
    // Alone, the event at 0 s would need 30 s. It touches [8, 26), which needs 14 s.
    const trace = run({ window: session('10s'), events: at(8, 16, 40, 0) });
    expect(kind.facts(trace).leastLatenessMs).toEqual({ '#3': 14_001 });
    expect(curveOf(trace)).toMatchObject({ waitMs: [0, 14_001], kept: [3, 4], everyStep: true });
  });
});

describe('watermarks', () => {
  const twoLanes = { partitions: 2, events: at({ time: '5s', partition: 1 }, 10, 70) };

  it('go by the slowest partition, and say which it is', () => {
    const trace = run(twoLanes);
    expect(lanesAt(trace, 3).map(({ watermarkMs }) => watermarkMs)).toEqual([70_000, 5000]);
    expect(plain(whyWindow(trace, 0))).toContain('Partition 1 holds it open: it has only reached 5 s.');
  });

  it('leave out a partition once it has been silent for the timeout', () => {
    expect(facts({ ...twoLanes, idleTimeout: '65s' })).toMatchObject({ watermarkMs: 70_000, rows: 1 });
    expect(facts({ ...twoLanes, idleTimeout: '66s' })).toMatchObject({ watermarkMs: 5000, rows: 0 });
  });

  it('follow the last partition to fall silent, and never go back', () => {
    const events = [...twoLanes.events, { wait: '1h' }, { time: '20s', partition: 1 }];
    expect(facts({ ...twoLanes, idleTimeout: '100s', events })).toMatchObject({
      watermarkMs: 70_000,
      droppedIds: ['#4'],
    });
  });

  it('stay put through a wait, and flush at the end of input', () => {
    expect(rows({ events: at(5, { wait: '1h' }) })).toEqual([]);
    expect(rows({ events: at(5, { end: true }) })).toEqual(['1: 0-60 1 onTime']);
    expect(rows({ engine: 'spark', events: at(5, { end: true }) })).toEqual([]);
  });

  it('move only at markers when punctuated', () => {
    const events = at(5, 200, { watermark: '60s' }, 30, { time: '70s', watermark: '120s' });
    expect(rows({ watermark: { type: 'punctuated' }, events })).toEqual([
      '2: 0-60 1 onTime',
      '4: 60-120 1 onTime',
    ]);
  });

  it('move only at ticks when periodic, so milk slips in', () => {
    expect(facts({ watermark: { type: 'periodic', interval: '10s' } })).toMatchObject({
      dropped: 0,
      rowValues: [2],
      watermarkMs: 62_000,
    });
  });

  it('drop a whole replay when taken from the wall clock', () => {
    const replay = { at: '1h', speed: 10 };
    expect(facts({ watermark: { type: 'wall-clock' }, replay }).dropped).toBe(5);
    expect(facts({ replay }).rowList).toEqual(facts().rowList);
  });
});

it('gives other answers on a replay by processing time', () => {
  const fields = { clock: 'processing', events: [...fiveSales.events, { end: true }] };
  expect(facts(fields)).toMatchObject({ rowValues: [1, 2, 2], dropped: 0 });
  expect(rows({ ...fields, replay: { at: '600s', speed: 10 } })).toEqual(['5: 600-660 5 onTime']);
});

describe('other shapes', () => {
  const hours = (unit, zone, time) => {
    const [{ startMs, endMs }] = facts({
      window: { type: 'calendar', unit, zone },
      events: [{ time }],
    }).windowList;
    return [new Date(startMs).toISOString().slice(0, 16), (endMs - startMs) / 3_600_000];
  };

  it.each([
    ['day', 'Europe/London', '2026-03-29T12:00:00Z', '2026-03-29T00:00', 23],
    ['day', 'Europe/London', '2026-10-25T23:30:00Z', '2026-10-24T23:00', 25],
    ['day', 'America/Santiago', '2026-09-06T12:00:00Z', '2026-09-06T04:00', 23],
    ['day', 'America/Havana', '2026-11-01T04:30:00Z', '2026-11-01T04:00', 25],
    ['day', 'Asia/Kolkata', '2026-01-01T18:30:00Z', '2026-01-01T18:30', 24],
    ['week', 'America/New_York', '2026-03-08T20:00:00Z', '2026-03-02T05:00', 167],
    ['month', undefined, '2028-02-29T23:59:59Z', '2028-02-01T00:00', 29 * 24],
  ])('a calendar %s in %s around %s', (unit, zone, time, start, length) =>
    expect(hours(unit, zone, time)).toEqual([start, length]),
  );

  it('emit a global window by count or by processing time', () => {
    expect(facts({ window: { type: 'global', every: 2 } }).rowValues).toEqual([2, 4]);
    expect(facts({ window: { type: 'global', every: '60s' }, panes: 'discarding' }).rowValues).toEqual([
      1, 2,
    ]);
  });

  it('take windows from a learner’s assigner', () => {
    const windows = [
      { start: '0s', end: '10s' },
      { start: '0s', end: '20s' },
    ];
    const events = [{ time: '5s', windows }, { time: '15s', windows: windows.slice(1) }, { time: '30s' }];
    expect(rows({ window: { type: 'given' }, events })).toEqual(['1: 0-10 1 onTime', '2: 0-20 2 onTime']);
  });

  it('leave an event between windows uncounted, but not dropped', () => {
    const window = { type: 'sliding', size: '10s', step: '60s' };
    expect(facts({ window, events: at(5, 30) }).verdicts).toEqual({ '#0': 'on-time', '#1': 'between' });
  });

  it('hold 3,600 windows for an event at 1 h by 1 s', () => {
    expect(facts({ window: { type: 'sliding', size: '1h', step: '1s' }, events: at(5) }).windows).toBe(3600);
  });
});

it('marks rows early, on time and late', () => {
  const events = at(1, 2, 3, 61, 4);
  expect(rows({ early: 2, allowedLateness: '5s', events })).toEqual([
    '1: 0-60 2 early',
    '3: 0-60 3 onTime',
    '4: 0-60 4 late',
  ]);
  const trace = run({ early: '10s', events: at(1, 12, 13, { wait: '30s' }, { wait: '30s' }) });
  expect([0, 1].map((row) => rowMembers(trace, row))).toEqual([[0], [0, 1, 2]]);
  expect(trace.rows.length).toBe(2);
});

it.each([
  ['count', 3],
  ['sum', 3],
  ['mean', 1.5],
  ['min', -2],
  ['max', 5],
])('takes the %s, passing over an event with no value', (aggregate, value) => {
  const events = [{ time: '0s', value: 5 }, { time: '20s', value: -2 }, { time: '10s' }, { end: true }];
  expect(facts({ aggregate, events, window: session('10s'), maxDelay: '60s' }).rowValues).toEqual([value]);
});

it('runs a seeded stream as it runs the same events written out', () => {
  const stream = { seed: 7, count: 300, disorder: '20s', keys: 3 };
  const generated = facts({ partitions: 2, stream, events: [] });
  expect(generated.outOfOrder).toBeGreaterThan(100);
  expect(generated.mostBehindMs).toBeLessThanOrEqual(20_000);
  expect({ ...facts({ partitions: 2, events: streamEvents(stream, 2) }) }).toEqual({ ...generated });
});

it('reads a list of events once, however the settings change', () => {
  expect(run({ maxDelay: '1s' }).events).toBe(run({ maxDelay: '2s' }).events);
});
