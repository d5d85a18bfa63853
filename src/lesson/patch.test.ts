import { expect, it } from 'vitest';
import { patched, strayChange, withFixedFields } from './patch';

const start = { budget: '3s', calls: [{ name: 'a', work: '1s', calls: [{ name: 'b', margin: '5ms' }] }] };
const strayIn = (patch, may) => strayChange(start, patched(start, patch), may);

it('sets and removes fields by path', () => {
  expect(patched(start, { 'calls[0].calls': null, budget: '1s' })).toEqual({
    budget: '1s',
    calls: [{ name: 'a', work: '1s' }],
  });
});

it('allows only the paths on offer to differ', () => {
  const may = ['calls.**.margin', 'calls.*.retry.attempts'];
  expect(strayIn({ 'calls[0].margin': '9ms', 'calls[0].calls[0].margin': null }, may)).toBeUndefined();
  expect(strayIn({ 'calls[0].retry.attempts': 2 }, may)).toBeUndefined();
  expect(strayIn({ 'calls[0].work': '1ms' }, may)).toBe('calls[0].work');
  expect(strayIn({ 'calls[0].calls': null }, may)).toBe('calls[0].calls[0]');
  expect(strayIn({ 'calls[1]': { margin: '1ms' } }, may)).toBe('calls[1]');
});

it('gives a saved answer the fields that its question has gained, but none that the student removed', () => {
  const start = { repartition: true, idleTimeout: '5s', maxDelay: '0s' };
  const restored = withFixedFields(start, { maxDelay: '3s' }, ['idleTimeout', 'maxDelay']);
  expect(restored).toEqual({ repartition: true, maxDelay: '3s' });
});
