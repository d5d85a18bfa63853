import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Scheduler } from './scheduler';

function drain(scheduler) {
  const taken = [];
  while (scheduler.next()) taken.push([scheduler.nowMs, scheduler.type, scheduler.subject]);
  return taken;
}

describe('the scheduler', () => {
  it('lets the lower type win a tie, unless a priority says otherwise', () => {
    const scheduler = new Scheduler();
    scheduler.at(5, 2, 10);
    scheduler.at(5, 1, 11);
    scheduler.at(5, 3, 12, 0);
    scheduler.at(4.5, 9, 13);
    expect(drain(scheduler)).toEqual([
      [4.5, 9, 13],
      [5, 3, 12],
      [5, 1, 11],
      [5, 2, 10],
    ]);
  });

  it('agrees with a stable sort however adding and taking are mixed', () => {
    const event = fc.record({ delayMs: fc.nat(6), priority: fc.constantFrom(0, 1, 511) });
    const steps = fc.array(fc.option(event, { freq: 4 }), { maxLength: 400, size: 'max' });
    fc.assert(
      fc.property(steps, (steps) => {
        const scheduler = new Scheduler();
        const pending = [];
        steps.forEach((step, subject) => {
          if (step) {
            const timeMs = scheduler.nowMs + step.delayMs;
            scheduler.at(timeMs, 7, subject, step.priority);
            pending.push({ timeMs, priority: step.priority, subject });
            pending.sort((a, b) => a.timeMs - b.timeMs || a.priority - b.priority);
          } else expect(scheduler.next() ? scheduler.subject : undefined).toBe(pending.shift()?.subject);
        });
        expect(drain(scheduler)).toEqual(pending.map(({ timeMs, subject }) => [timeMs, 7, subject]));
      }),
    );
  });

  it('starts afresh when cleared', () => {
    const scheduler = new Scheduler();
    scheduler.at(3, 0, 0);
    scheduler.at(8, 0, 1);
    scheduler.next();
    scheduler.clear();
    expect([scheduler.nowMs, scheduler.next()]).toEqual([0, false]);
  });
});
