import { beforeEach, describe, expect, it, vi } from 'vitest';
import { refuse } from '../core/problem';
import { Workbench } from './workbench.svelte';

const doubling = {
  parse: (json) => (json.n < 0 ? refuse(['n'], 'cannot be negative.') : json),
  *run({ n, slow }) {
    for (const untilMs = performance.now() + (slow ? 120 : 0); performance.now() < untilMs;) yield 0.5;
    return n * 2;
  },
  facts: () => ({}),
};

describe('a workbench', () => {
  let bench;
  beforeEach(async () => {
    bench = await Workbench.open(doubling, { version: 1, kind: 'doubling', n: 1 });
  });

  it('keeps its state when an edit is refused', () => {
    expect(bench.set(['n'], -1)).toEqual({ path: ['n'], message: 'cannot be negative.' });
    expect([bench.json.n, bench.trace, bench.canUndo]).toEqual([1, 2, false]);
  });

  it('undoes a drag as one edit, with the run before it as the ghost', () => {
    for (const n of [2, 3, 4]) bench.set(['n'], n);
    expect([bench.trace, bench.previous]).toEqual([8, 2]);
    bench.undo();
    expect([bench.trace, bench.canUndo]).toEqual([2, false]);
    bench.redo();
    expect(bench.trace).toBe(8);
  });

  it('keeps a change from outside through Undo and Reset', () => {
    bench.set(['n'], 5);
    bench.rebase((json) => ({ ...json, title: 'from the topic' }));
    bench.reset();
    expect(bench.json).toMatchObject({ n: 1, title: 'from the topic' });
    bench.undo();
    expect(bench.json).toMatchObject({ n: 5, title: 'from the topic' });
  });

  it('spreads a long run over several tasks, and shows its progress', async () => {
    bench.edit({ ...bench.json, n: 7, slow: true });
    expect([bench.progress, bench.trace]).toEqual([0.5, 2]);
    await vi.waitFor(() => expect([bench.progress, bench.trace]).toEqual([undefined, 14]), 20_000);
  });
});
