import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_TIME_MS } from '../core/time';
import { readEventValue, writeEventValue } from './event';

describe("a record's value", () => {
  it.each([
    ['58 milk', { timeMs: 58_000, label: 'milk' }],
    ['  1.5\tfresh  bread\r\n', { timeMs: 1500, label: 'fresh  bread' }],
    ['-3', { timeMs: -3000 }],
    ['250ms tea', { timeMs: 250, label: 'tea' }],
    ['{"time":62,"label":"rice","value":4.5}', { timeMs: 62_000, label: 'rice', value: 4.5 }],
    ['{"time":"1970-01-01T00:01:00Z","label":7,"value":"2"}', { timeMs: 60_000, label: '7', value: 2 }],
  ])('reads %j', (value, event) => expect(readEventValue(value)).toEqual(event));

  it.each([null, '', 'milk 58', '{"time":58', '{"at":58}', '{"time":true}', '{"time":1e30}', '[58]'])(
    'finds no event time in %j',
    (value) =>
      expect(readEventValue(value)).toEqual({
        unreadable: expect.stringContaining('No readable event time'),
      }),
  );

  it('reads back whatever it writes', () => {
    const event = fc.record(
      {
        timeMs: fc.oneof(fc.integer(), fc.integer({ min: -MAX_TIME_MS / 50, max: MAX_TIME_MS / 50 })),
        label: fc.string({ minLength: 1, unit: 'binary' }),
        value: fc.integer().map((cents) => cents / 100),
      },
      { requiredKeys: ['timeMs'] },
    );
    fc.assert(fc.property(event, (one) => void expect(readEventValue(writeEventValue(one))).toEqual(one)));
  });

  it('never throws', () => {
    const value = fc.oneof(
      fc.string(),
      fc.json(),
      fc.jsonValue().map((time) => JSON.stringify({ time })),
    );
    fc.assert(
      fc.property(value, (text) => /^(timeMs|unreadable)$/.test(Object.keys(readEventValue(text))[0])),
    );
  });
});
