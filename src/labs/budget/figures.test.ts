// Each summary is added up again from the bars of the waterfalls that it stands for.
import { sum } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { chains } from '../../../e2e/support/budget-chains';
import kind from '../../core/budget/kind';
import report from '../../core/budget/report';
import { headlines } from '../../core/budget/tables';
import { traceOf } from '../../core/kind';
import { spansOf } from './layout';
import presets from './presets';

const drawnMs = (request, parts, attempts = request.attempts) =>
  sum(
    attempts.flatMap((attempt) => spansOf(request, attempt)),
    ({ part, fromMs, toMs }) => (parts.includes(part) ? toMs - fromMs : 0),
  );
const ranked = (values, percent) =>
  values.toSorted((a, b) => a - b).find((_, place) => 100 * (place + 1) >= percent * values.length);
const spread = (values) =>
  values.length > 0 ? { p1: ranked(values, 1), p50: ranked(values, 50), p99: ranked(values, 99) } : undefined;

/** Each value goes in the last bucket whose lower edge it reaches. */
function counts(buckets, values, reaches) {
  const all = new Array(buckets).fill(0);
  for (const value of values) all[all.findLastIndex((_, bucket) => reaches(value, bucket))]++;
  return all;
}

function expectAgreement(json) {
  const trace = traceOf(kind, json);
  const { summary } = trace;
  const { budgetMs } = trace.scenario.design;
  const each = Array.from({ length: json.requests }, (_, place) => {
    const one = traceOf(kind, { ...json, requests: 1, show: place + 1 });
    const { request } = one;
    const result = report.result(one);
    const [wastedMs, workMs] = [drawnMs(request, ['wasted']), drawnMs(request, ['work', 'wasted'])];
    const elapsedMs = drawnMs(request, ['waiting'], request.attempts.slice(0, 1));
    expect([result.wastedMs, result.workMs, result.elapsedMs]).toEqual([wastedMs, workMs, elapsedMs]);
    expect([one.summary.wastedMs, one.summary.workMs, one.summary.latency.p50]).toEqual([
      wastedMs,
      workMs,
      elapsedMs,
    ]);
    return { request, ...result };
  });
  const withOutcome = (wanted) => each.filter(({ outcome }) => outcome === wanted);
  const waits = each.map(({ elapsedMs }) => elapsedMs);
  const attempts = each.flatMap(({ request }) => request.attempts);
  const deepest = trace.scenario.design.hops.toSorted((a, b) => a.depth - b.depth).at(-1);

  expect(report.result(trace).summary).toMatchObject({
    successRate: withOutcome('ok').length / each.length,
    partialRate: withOutcome('partial').length / each.length,
    p50Ms: ranked(waits, 50),
    p99Ms: ranked(waits, 99),
    meanWastedMs: sum(each, ({ wastedMs }) => wastedMs) / each.length,
    lastHopLoad: attempts.filter(({ hop }) => hop.id === deepest.id).length / each.length,
    repeatedEffects: attempts.filter(({ effect }) => effect === 'repeated').length,
  });
  for (const [outcome, columns] of Object.entries(summary.latencyCounts)) {
    const reaches = ({ elapsedMs }, bucket) => elapsedMs * columns.length >= bucket * budgetMs;
    expect(columns).toEqual(counts(columns.length, withOutcome(outcome), reaches));
  }
  for (const [example, number] of Object.entries(summary.examples)) {
    expect(each[number - 1]).toMatchObject(
      example === 'slowest' ? { elapsedMs: Math.max(...waits) } : { outcome: example },
    );
  }
  for (const { hop, calls, received, remaining, exceeded, consumed } of summary.hops) {
    const own = attempts.filter((attempt) => attempt.hop.id === hop.id);
    expect([calls, received, remaining, sum(Object.values(exceeded)), consumed]).toEqual([
      own.length,
      spread(own.map(({ deadlineMs, startMs }) => deadlineMs - startMs)),
      spread(own.map(({ deadlineMs, exitMs }) => deadlineMs - exitMs)),
      own.filter(({ status }) => status === 'deadline-exceeded').length,
      counts(
        10,
        own,
        ({ startMs, exitMs, deadlineMs }, tenth) => 10 * (exitMs - startMs) >= tenth * (deadlineMs - startMs),
      ),
    ]);
  }
}

describe('a summary agrees with its requests, their bars and its histograms', () => {
  it('for generated chains', () => chains(120).forEach((json) => expectAgreement({ ...json, requests: 7 })));

  it.each(presets)('for $id under several seeds', ({ scenario }) => {
    for (const seed of [1, 2, 3]) expectAgreement({ ...scenario, baseline: undefined, seed, requests: 30 });
  });
});

describe('the fan-out, which shows request 8', () => {
  const { scenario } = presets.find(({ id }) => id === 'fan-out');

  it('summarises that request when there is only one', () => {
    const trace = traceOf(kind, { ...scenario, requests: 1 });
    expect(report.result(trace).outcome).toBe('partial');
    expect(headlines(trace)['Partial answers']).toBe('100%');
  });

  it('shows the last request when there are fewer', () =>
    expect(traceOf(kind, { ...scenario, requests: 5 }).scenario.show).toBe(5));
});
