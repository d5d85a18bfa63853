import { describe, expect, it } from 'vitest';
import { traceOf } from '../kind';
import kind from './kind';
import report from './report';
import { fiveSales } from './samples';

const at = (...times) => times.map((time) => (typeof time === 'number' ? { time: `${time}s` } : time));
const sound = { ...fiveSales, maxDelay: '55s' };
const review = (fields) => report.review(traceOf(kind, { ...sound, ...fields }));
const faults = (fields) => review(fields).map(({ fault }) => fault);
const EPOCH_S = 1_773_482_400;
const silent = { partitions: 2, events: at({ time: '1s', partition: 1 }, 10, 50, 90, 130) };

it('finds nothing in a sound design', () => expect(faults({})).toEqual([]));

describe.each([
  [
    'mixed-clocks',
    { clock: 'processing', maxDelay: '0s' },
    { clock: 'processing', maxDelay: '0s', events: at(5, 70) },
    '2 events, first milk',
  ],
  [
    'wall-clock-watermark',
    { watermark: { type: 'wall-clock' } },
    { watermark: { type: 'periodic', interval: '1s' } },
    'up to 55 s behind',
  ],
  [
    'silent-drop',
    { maxDelay: '0s' },
    { maxDelay: '0s', latePolicy: 'side-output' },
    '2 events were dropped (40%)',
  ],
  [
    'day-without-zone',
    { window: { type: 'tumbling', size: '1d' } },
    { window: { type: 'calendar', unit: 'day', zone: 'UTC' } },
    'midnight UTC',
  ],
  [
    'short-session-gap',
    { window: { type: 'session', gap: '54s' } },
    { window: { type: 'session', gap: '55s' } },
    'is 55 s: 1 of 4 pauses',
  ],
  [
    'tiny-step',
    { window: { type: 'sliding', size: '1h', step: '1s' } },
    { window: { type: 'sliding', size: '1h', step: '1m' } },
    '3,600 rows an event',
  ],
  ['trusted-clocks', { events: at(5, 3600, 10, 15) }, { events: at(5, 3600, 3610, 3615) }, '#1 is at 3600 s'],
  [
    'trusted-clocks',
    { events: at({ time: '600s', arrival: '5s' }) },
    { events: at({ time: '6s', arrival: '5s' }) },
    '595 s ahead of its own arrival',
  ],
  [
    'trusted-clocks',
    { events: at(EPOCH_S, { time: `${EPOCH_S}ms` }, EPOCH_S) },
    { events: at(EPOCH_S, EPOCH_S) },
    'seconds are mixed with milliseconds',
  ],
  ['short-max-delay', { maxDelay: '54s' }, { maxDelay: '55s' }, 'the p99 event is 55 s behind'],
  [
    'idle-partition',
    silent,
    { ...silent, idleTimeout: '30s' },
    'Partition 1 was silent while the others sent 4 events',
  ],
])('%s', (fault, faulty, fine, evidence) => {
  it('is found, with its evidence', () => {
    const finding = review(faulty).find((found) => found.fault === fault);
    expect(finding.evidence.replaceAll('\u00a0', ' ')).toContain(evidence);
  });

  it('is not found once mended', () => expect(faults(fine)).not.toContain(fault));
});

it('suggests the measured delay, and twice that of lateness', () => {
  expect(review({ maxDelay: '0s' })[0].fix).toMatch(
    /maxDelay of 55\ss and a lateness of 110\ss, and re-fire/,
  );
});

describe('an exported contract', () => {
  const contract = (fields) =>
    report.contract(traceOf(kind, { ...sound, ...fields }), { ...sound, ...fields });
  const expected = (fields, name) => contract(fields).json.tests.find((test) => test.name === name).expect;

  it('tests both sides of a boundary', () => {
    expect(expected({}, 'exact boundary').outputs.map(({ events }) => events)).toEqual([
      ['last-inside'],
      ['on-boundary'],
    ]);
  });

  it('shows whether the design keeps a p99-late event and outlives an idle partition', () => {
    expect(expected({}, 'p99-late').dropped).toEqual([]);
    expect(expected({ maxDelay: '54s' }, 'p99-late').dropped).toEqual(['p99-late']);
    expect(expected({}, 'idle partition').outputs).toEqual([]);
    expect(expected({ idleTimeout: '1h' }, 'idle partition').outputs).toHaveLength(1);
  });

  it('states the retraction rule, and keeps a title as text', () => {
    const { markdown, json } = contract({ title: '<b>\n# Sales', allowedLateness: '5s' });
    expect(markdown.split('\n')[0]).toBe('# \\<b\\> # Sales');
    expect(json.terms.output.retraction).toContain('upsert, never add');
    expect(json.terms.targets.silenceMs).toBe(120_000);
  });
});
