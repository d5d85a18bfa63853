import { expect, it } from 'vitest';
import { reschedule } from './review';

const HOUR_MS = 3_600_000;

it('brings a missed question back after longer and longer gaps, then lets it go', () => {
  const gapsInHours = [];
  let nowMs = 0;
  for (let card = reschedule(undefined, false, nowMs); card; card = reschedule(card, true, nowMs)) {
    gapsInHours.push((card.dueMs - nowMs) / HOUR_MS);
    nowMs = card.dueMs;
  }
  expect(gapsInHours).toEqual([18, 66, 162]);
});

it('gives no credit for an early right answer, and starts over after a miss', () => {
  const card = { streak: 2, dueMs: 1000 };
  expect(reschedule(card, true, 999)).toBe(card);
  expect(reschedule(card, false, 0)).toEqual({ streak: 0, dueMs: 18 * HOUR_MS });
});
