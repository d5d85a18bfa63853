import { describe, expect, it } from 'vitest';
import { traceOf } from '../../core/kind';
import kind from '../../core/windows/kind';
import { fiveSales } from '../../core/windows/scenario/samples';
import { reordered, withField, withStep, withoutStep } from './edits';

const ids = (json) => json.events.map(({ id }) => id);

describe('editing the events of a scenario', () => {
  it('adds a step where it is asked for, but never after the end of input', () => {
    const ended = withStep(fiveSales, { id: 'end', end: true });
    const tea = { id: 'tea', time: '30s' };
    expect(ids(withStep(ended, tea, 1)).slice(0, 3)).toEqual(['pasta', 'tea', 'bread']);
    expect(ids(withStep(ended, tea)).slice(-2)).toEqual(['tea', 'end']);
  });

  it('leaves batches and arrival times in their places when an event moves', () => {
    const events = fiveSales.events.map((event, batch) => ({ ...event, batch, arrival: `${200 + batch}s` }));
    const moved = reordered({ ...fiveSales, events }, 4, 2);
    expect(ids(moved)).toEqual(['pasta', 'bread', 'eggs', 'milk', 'rice']);
    expect(moved.events[2]).toMatchObject({ time: '70s', batch: 2, arrival: '202s' });
  });

  it('writes a seeded stream out to edit it, and changes nothing else', () => {
    const seeded = {
      ...fiveSales,
      partitions: 2,
      stream: { count: 30, every: '5s', disorder: '40s', keys: 3 },
    };
    const [before, after] = [seeded, withField(seeded, 7, 'time', '1s')].map((json) => traceOf(kind, json));
    expect(after.timeMs).toEqual(before.timeMs.with(7, 1000));
    expect(after.events.partition).toEqual(before.events.partition);
  });

  it('keeps a seeded stream when only a listed event changes', () => {
    const edited = withoutStep({ ...fiveSales, stream: { count: 30 } }, 31);
    expect(edited.stream).toEqual({ count: 30 });
    expect(ids(edited)).toEqual(['pasta', 'milk', 'rice', 'eggs']);
  });
});
