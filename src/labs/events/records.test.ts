import { describe, expect, it } from 'vitest';
import { Reader, recordOf } from './records';

const record = (offset, value, timestampMs = 1_800_000_000_000) => ({
  partition: 0,
  offset,
  key: 'till',
  value,
  timestampMs,
});

describe('reading a topic as events', () => {
  it('names an event by its label once, and after that by its place', () => {
    const reader = new Reader();
    const events = ['5 tea', '6 tea', '7', '8 0:9'].map(
      (value, offset) => reader.read(record(offset, value)).event,
    );
    expect(events.map(({ id, label }) => [id, label])).toEqual([
      ['tea', undefined],
      ['0:1', 'tea'],
      ['0:2', undefined],
      ['0:3', '0:9'],
    ]);
    expect(reader.read(record(0, '5 tea')).event).toBe(events[0]);
  });

  it('keeps the time between arrivals, on the clock of the first event', () => {
    const reader = new Reader();
    expect(reader.read(record(0, '5 pasta')).event.arrival).toBe('5s');
    expect(reader.read(record(1, '62 bread', 1_800_000_002_000)).event.arrival).toBe('7s');
  });

  it('keeps the arrivals of a recording, and runs on from them until a live event comes', () => {
    const reader = new Reader();
    const [time, arrival] = ['2026-03-14T10:00:58.000Z', '2026-03-14T10:01:09.000Z'];
    const arrivalOf = (sent) => reader.read(sent).event.arrival;
    expect(arrivalOf({ ...record(0, ''), ...recordOf({ time, arrival }) })).toBe(arrival);
    expect(arrivalOf(record(1, time, 1_800_000_002_000))).toBe('2026-03-14T10:01:11.000Z');
    expect(arrivalOf(record(2, '1800000002', 1_800_000_003_000))).toBe('2027-01-15T08:00:03.000Z');
  });

  it('reads back what it wrote', () => {
    const event = { id: 'milk', key: 'till', time: '2026-03-14T10:00:58.250Z', partition: 0, value: 2.5 };
    expect(new Reader().read({ ...record(0, ''), ...recordOf(event) }).event).toMatchObject(event);
  });
});
