import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readData } from '../import/read';
import { finish, traceOf } from '../kind';
import windows from '../windows/kind';
import { totalsOf } from '../windows/totals';
import { translate } from '../windows/translate';
import { advise, scenarioOf } from './advise';
import { adviceHtml } from './html';
import { tryWait } from './recommend';

const TEN = Date.UTC(2026, 2, 14, 10);
const read = (content) => readData([Buffer.from(content)]);
const adviceOn = async (content, keep = 0.999) =>
  finish(advise(await read(content), { sizeMs: 60_000, keep }));
const table = (header, count, row) =>
  [header, ...Array.from({ length: count }, (_, at) => row(at))].join('\n');
const faultsOf = ({ findings }) => findings.map(({ fault }) => fault);

describe('the twelve sales', async () => {
  const advice = await adviceOn(readFileSync(new URL('../import/fixtures/kcat.jsonl', import.meta.url)));

  it('finds eggs, soap and milk out of order, overall and in their partitions', () => {
    expect(advice.delays.stragglers.map(({ label, behindMs }) => [label, behindMs])).toEqual([
      ['eggs', 50_000],
      ['soap', 12_000],
      ['milk', 4000],
    ]);
    expect(advice.delays.byPartition.map(({ maxMs }) => maxMs)).toEqual([4000, 12_000, 50_000]);
    expect(advice.delays.overall).toMatchObject({
      count: 12,
      above: 3,
      p50Ms: 0,
      p90Ms: 12_000,
      p99Ms: 50_000,
    });
  });

  it('waits just past bread, which came at 62 s before milk’s window [0, 60) was whole', () => {
    expect(advice.recommendation).toMatchObject({ waitMs: 2001, kept: 12, verified: true });
  });
});

it('advises the least wait that keeps the share, and every engine keeps as much with its settings', async () => {
  const delays = fc.array(fc.tuple(fc.nat(90_000), fc.nat(2)), { minLength: 5, maxLength: 150, size: 'max' });
  const property = fc.asyncProperty(delays, fc.constantFrom(0.8, 0.95, 1), async (rows, keep) => {
    const data = await read(
      table(
        'ts,partition,received',
        rows.length,
        (at) => `${TEN + at * 3000 - rows[at][0]},${rows[at][1]},${TEN + at * 3000}`,
      ),
    );
    const { recommendation, settings } = finish(advise(data, { sizeMs: 60_000, keep }));
    const { waitMs, verified, kept } = recommendation;
    expect(verified).toBe(true);
    if (waitMs) expect(tryWait(data.events, 60_000, waitMs - 1).kept).toBeLessThan(keep * rows.length);
    for (const engine of ['textbook', 'flink', 'kafka-streams', 'spark', 'beam']) {
      const { dropped } = totalsOf(
        traceOf(windows, translate(scenarioOf(data, settings, 'sample'), engine).json),
      );
      expect(rows.length - dropped, engine).toBeGreaterThanOrEqual(kept);
    }
  });
  await fc.assert(property, { numRuns: 25 });
});

it('sets a clock that is a year ahead aside, and still counts it in its window', async () => {
  const advice = await adviceOn(
    table('ts', 200, (at) => TEN + at * 1000 + (at === 50 ? 365 * 86_400_000 : 0)),
  );
  expect(advice.recommendation).toMatchObject({ waitMs: 0, setAside: 1, keptWithThem: 51 });
  expect(advice.findings).toMatchObject([
    { fault: 'clock-ahead', evidence: expect.stringContaining('Line 52') },
  ]);
  expect(advice.windows.map(({ count }) => count)).toEqual([59, 60, 60, 20, 1]);
});

it('reads mixed units each in its own, and reports them', async () => {
  const advice = await adviceOn(table('ts', 60, (at) => (TEN + at * 1000) / (at % 10 ? 1 : 1000)));
  expect([faultsOf(advice), advice.windows]).toEqual([['mixed-units'], [{ startMs: TEN, count: 60 }]]);
});

it('names an idle partition as the file does, and adds an idle timeout', async () => {
  const advice = await adviceOn(table('ts,partition', 300, (at) => `${TEN + at * 1000},${at === 3 ? 7 : 2}`));
  expect(advice.findings).toMatchObject([
    { fault: 'idle-partition', evidence: expect.stringMatching(/^Partition 7 /) },
  ]);
  expect(advice.settings.idleTimeout).toBe('60s');
});

it('keeps users’ text as text in the report', async () => {
  const label = `<img src=x onerror='1'>`;
  const advice = await adviceOn(
    `${table(`ts,key,amount ${label}`, 9, (at) => `${TEN - (at % 2) * 1000},${label},1`)}\n${label},,`,
  );
  const html = adviceHtml(advice, label);
  expect(html).toContain('&#60;img src=x');
  expect(html).not.toMatch(/<img|<script|NaN|undefined/);
  expect(html.match(/<svg/g)).toHaveLength(3);
});
