import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Sales } from '../../../../lab-server/room/sales';
import { whyEvent } from '../../../core/windows/why/event';
import { judgeOwn, runOf } from './stream';

it('counts a sale at 9 s until the watermark reaches 10 s plus the lateness', () => {
  const outcome = (newestMs: number) =>
    judgeOwn({ sizeMs: 10_000, maxDelayMs: 0, latenessMs: 5000 }, [
      { id: 'a', item: 'milk', timeMs: 9000, newestMs },
    ])[0].tone;
  expect([9999, 10_000, 14_999, 15_000].map(outcome)).toEqual(['on-time', 'late', 'late', 'dropped']);
});

it('gives a phone, from its own receipts, the very reasons that the projector gives', () => {
  const seconds = (min: number, max: number) => fc.integer({ min, max }).map((whole) => whole * 1000);
  const rules = fc.record({ sizeMs: seconds(1, 20), maxDelayMs: seconds(0, 10), latenessMs: seconds(0, 20) });
  const sales = fc.array(fc.record({ till: fc.constantFrom('mine', 'other'), timeMs: seconds(-30, 60) }), {
    size: 'medium',
  });
  fc.assert(
    fc.property(rules, sales, (rules, sales) => {
      const received = new Sales(new Set());
      sales.forEach((sale, at) => received.add({ ...sale, id: String(at), item: 'milk' }));
      const whole = runOf(rules, received.arrivals);
      const projected = sales.flatMap(({ till }, step) =>
        till === 'mine' ? [whyEvent(whole, step, { credits: false })] : [],
      );
      const shown = (reasons) => reasons.map(({ cause, ...why }) => why);
      expect(shown(judgeOwn(rules, received.receiptsOf('mine')))).toEqual(shown(projected));
    }),
  );
});
