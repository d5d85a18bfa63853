import fc from 'fast-check';
import { expect, it } from 'vitest';
import { spreadOf } from './spread';

it('finds the nearest ranks, whether the values lie close together or far apart', () => {
  const hundred = (most) =>
    fc.array(fc.integer({ min: -most, max: most }), { minLength: 100, maxLength: 100 });
  fc.assert(
    fc.property(fc.oneof(hundred(50), hundred(1e9)), (values) => {
      const sorted = values.toSorted((a, b) => a - b);
      expect(spreadOf(values)).toEqual({ p1: sorted[0], p50: sorted[49], p99: sorted[98] });
    }),
  );
});
