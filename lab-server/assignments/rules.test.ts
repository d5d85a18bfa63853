import { describe, expect, it } from 'vitest';
import { localText, readLocal } from './local-time';
import { showsSolution, standingOf, termsOf } from './rules';

const DAY = 86_400_000;
const rules = {
  opensMs: DAY,
  dueMs: 5 * DAY,
  attempts: 2,
  lateDays: 2,
  latePercent: 25,
  solutions: 'closed',
};

describe('an assignment that opens on day 1, is due on day 5 and takes answers two days late', () => {
  it('changes phase just after each of those times', () => {
    const times = [DAY - 1, DAY, 5 * DAY, 5 * DAY + 1, 7 * DAY, 7 * DAY + 1];
    const phases = times.map((ms) => termsOf(rules, null, ms).phase);
    expect(phases).toEqual(['upcoming', 'open', 'open', 'late', 'late', 'closed']);
  });

  const worth = (scores, extensionMs = null, given = null) =>
    standingOf(
      termsOf(rules, extensionMs),
      4,
      scores.map(([atMs, score]) => ({ atMs, score, deduction: 0 })),
      given,
    );

  it('takes a quarter off for each late day begun', () => {
    expect([5 * DAY, 5 * DAY + 1, 6 * DAY, 6 * DAY + 1].map((ms) => worth([[ms, 1]]).points)).toEqual([
      4, 3, 3, 2,
    ]);
  });

  it('counts the best attempt after its penalty', () => {
    expect(
      worth([
        [DAY, 0.75],
        [7 * DAY, 1],
      ]),
    ).toMatchObject({ points: 3, late: false, tries: 2 });
  });

  it('lifts the penalty from work already in when an extension is given, and leaves an instructor’s mark whole', () => {
    expect(worth([[6 * DAY, 1]], 6 * DAY)).toMatchObject({ points: 4, late: false });
    expect(worth([[6 * DAY, 0]], null, 3.5)).toMatchObject({ points: 3.5, state: 'marked' });
  });

  it('shows solutions only once late answers are no longer taken, or the student has finished', () => {
    const shows = (solutions, nowMs, scores) =>
      showsSolution(termsOf({ ...rules, solutions }, null, nowMs), worth(scores));
    expect([7 * DAY, 7 * DAY + 1].map((ms) => shows('closed', ms, [[DAY, 1]]))).toEqual([false, true]);
    expect(
      [
        [[DAY, 0]],
        [
          [DAY, 0],
          [DAY, 0],
        ],
        [[DAY, 1]],
      ].map((scores) => shows('finished', DAY, scores)),
    ).toEqual([false, true, true]);
    expect(shows('never', 9 * DAY, [[DAY, 1]])).toBe(false);
  });
});

describe('times on a class’s clocks', () => {
  const oslo = (text) => new Date(readLocal(text, 'Europe/Oslo')).toISOString();

  it('follow summer time', () => {
    expect(oslo('2027-03-27T23:59')).toBe('2027-03-27T22:59:00.000Z');
    expect(oslo('2027-03-28T23:00')).toBe('2027-03-28T21:00:00.000Z');
    expect(localText(Date.parse('2027-03-28T21:00Z'), 'Europe/Oslo')).toBe('2027-03-28T23:00');
  });

  it('take the later of an hour that comes twice, and refuse one that never comes', () => {
    expect(oslo('2027-10-31T02:30')).toBe('2027-10-31T01:30:00.000Z');
    for (const text of ['2027-03-28T02:30', '2027-02-30T12:00'])
      expect(() => oslo(text)).toThrow('never show');
    expect(() => oslo('14/03/2027')).toThrow('not a date and time');
  });
});
