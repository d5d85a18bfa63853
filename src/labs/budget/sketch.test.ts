import { expect, it, vi } from 'vitest';
import kind from '../../core/budget/kind';
import { traceOf } from '../../core/kind';
import { Workbench } from '../../ui/workbench.svelte';
import presets from './presets';

const open = (id) =>
  Workbench.open(kind, { ...presets.find((preset) => preset.id === id).scenario, requests: 10_000 });
const settled = (bench) => vi.waitFor(() => expect(bench.progress).toBeUndefined(), 20_000);

it('redraws the shown request at once, and lets the summary of the last edit follow', async () => {
  const bench = await open('hedging');
  const before = kind.facts(bench.trace);
  for (const budget of ['500ms', '300ms']) bench.set(['budget'], budget);
  const whole = kind.facts(traceOf(kind, bench.json));
  expect(whole.successRate).not.toBe(before.successRate);
  expect(kind.facts(bench.trace)).toMatchObject({
    successRate: before.successRate,
    hops: { index: { receivedMs: whole.hops.index.receivedMs } },
    baseline: { budgetMs: 300 },
  });
  await settled(bench);
  expect(kind.facts(bench.trace)).toEqual(whole);
}, 30_000);

it('keeps no summary that is about other hops', async () => {
  const { json, trace } = await open('hungry');
  expect(kind.sketch(kind.parse({ ...json, calls: [{ name: 'gateway' }] }), trace)).toBeUndefined();
});
