import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_TIME_MS, instant, readDuration, readTime, readTyped, spoken, writeDuration } from './time';

describe('reading durations', () => {
  it.each([
    ['58s', 58_000],
    ['-2m', -120_000],
    ['1m30s', 90_000],
    ['1.1s', 1100],
    ['250 ms', 250],
    ['-0s', 0],
  ])('reads %s', (text, ms) => expect(readDuration(text)).toBe(ms));

  it.each(['', 'abc', '5', 'x 5s y', '0.5ms', '1e3s', '5 years', '999999999999d'])('refuses "%s"', (text) =>
    expect(readDuration(text)).toBeUndefined(),
  );

  it('reads back whatever it writes', () => {
    fc.assert(
      fc.property(fc.integer({ min: -MAX_TIME_MS, max: MAX_TIME_MS }), (ms) => {
        expect(readDuration(writeDuration(ms))).toBe(ms);
      }),
    );
  });

  it('gives whole milliseconds or nothing for any text', () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'0123456789.-: smhdeTZ') }), (text) => {
        expect(Number.isSafeInteger(readTyped(text) ?? 0)).toBe(true);
      }),
      { numRuns: 2000 },
    );
  });
});

describe('reading times', () => {
  it('takes an ISO instant with its zone', () => expect(readTime('1970-01-01T01:00:58+01:00')).toBe(58_000));
  it('does not guess a missing zone', () => expect(readTime('2026-03-14T10:00:58')).toBeUndefined());
  it('does not roll 30 February over', () => expect(readTime('2026-02-30T10:00:00Z')).toBeUndefined());
  it('takes a typed number in the unit of its field', () => {
    expect([readTyped(' 58 '), readTyped('58', 'ms'), readTyped('2 S', 'ms')]).toEqual([58_000, 58, 2000]);
  });
});

it('words times as people say them', () => {
  const words = [
    spoken(250),
    spoken(120_000),
    spoken(23 * 3_600_000),
    instant(-1500),
    instant(1773482405000),
  ];
  expect(words.join('|').replaceAll('\u00a0', ' ')).toBe('250 ms|120 s|23 h|−1.5 s|2026-03-14 10:00:05');
});
