import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Timers } from './timers';

it('rings timers by time, and equal ones in the order in which they were set', () => {
  const push = fc.record({ atMs: fc.integer({ min: -5, max: 20 }), rising: fc.boolean() });
  const moves = fc.array(fc.option(push, { freq: 3 }), { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(moves, (moves) => {
      const timers = new Timers();
      const waiting = [];
      for (const [id, move] of moves.entries()) {
        if (move) {
          timers.push(move.atMs, id, move.rising);
          waiting.push({ atMs: move.atMs, id });
          waiting.sort((a, b) => a.atMs - b.atMs);
        } else if (waiting.length) expect(timers.pop()).toBe(waiting.shift().id);
        expect(timers.nextMs).toBe(waiting[0]?.atMs ?? NaN);
      }
    }),
  );
});
