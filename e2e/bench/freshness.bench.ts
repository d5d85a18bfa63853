import kind from '../../src/core/freshness/kind';
import { traceOf } from '../../src/core/kind';
import { editTimes, FRAME_MS, inSandbox } from './in-sandbox';
import { median, p95, timings, type Results } from './measure';

const scenario = (nodes: object[], count: number) => ({
  version: 1,
  kind: 'freshness',
  nodes,
  arrivals: { from: '1ms', every: '900ms', count },
});
const source = (id: string, seconds: number) => ({ id, type: 'source', every: `${seconds}s` });
const pair = [source('a', 7), source('b', 11), { id: 'j', type: 'join', inputs: ['a', 'b'] }];

/** Each layer forks into a view and a refresh, and joins them with a new source. */
const diamonds = (layers: number) => [
  source('j0', 2),
  ...Array.from({ length: layers }, (_, n) => [
    { id: `v${n}`, type: 'view', inputs: [`j${n}`], delay: '30ms' },
    { id: `r${n}`, type: 'refresh', inputs: [`j${n}`], every: `${2 + (n % 5)}s` },
    source(`s${n}`, 1 + (n % 7)),
    { id: `j${n + 1}`, type: 'join', inputs: [`v${n}`, `r${n}`, `s${n}`] },
  ]).flat(),
];

export default async function (results: Results) {
  const runs = {
    'a join, 10,000 arrivals': scenario(pair, 10_000),
    'a join, 100,000 arrivals': scenario(pair, 100_000),
    '197 nodes in diamonds, 1,000 arrivals': scenario(diamonds(49), 1_000),
    '197 nodes in diamonds, 10,000 arrivals': scenario(diamonds(49), 10_000),
  };
  for (const [name, json] of Object.entries(runs))
    results.figure(name, median(await timings(3, () => traceOf(kind, json))), 'ms');

  await inSandbox('freshness', async (page, open) => {
    const delays = Array.from({ length: 100 }, (_, move) => (move % 40) / 10);
    const edits = {
      'a join and 77 arrivals': scenario(pair, 77),
      '21 nodes and 200 arrivals': scenario(diamonds(5), 200),
    };
    for (const [name, json] of Object.entries(edits)) {
      await open(json, name);
      results.figure(
        `slider on ${name}, input to layout, p95`,
        p95(await editTimes(page, 'Delay', delays)),
        'ms',
        { atMost: FRAME_MS },
      );
    }
    const positions = Array.from({ length: 100 }, (_, move) => move);
    results.figure(
      'scrubbing 21 nodes, input to layout, p95',
      p95(await editTimes(page, 'Position', positions)),
      'ms',
      { atMost: FRAME_MS },
    );
  });
}
