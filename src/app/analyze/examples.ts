import trace from '../../core/import/fixtures/otlp.json?raw';
import { parseWindows } from '../../core/windows/scenario/parse';

/** Three hours of invented sales, a few of them from a till that was offline for a while. */
function sales() {
  const { timeMs, arrivalMs, key, value } = parseWindows({
    version: 1,
    kind: 'windows',
    window: { type: 'tumbling', size: '60s' },
    stream: {
      count: 24_000,
      start: '2026-03-14T10:00:00Z',
      every: '450ms',
      disorder: '8s',
      keys: 6,
      stragglers: { share: 0.004, delay: '75s' },
    },
  }).events;
  const iso = (ms: number) => new Date(ms).toISOString();
  const rows = Array.from(timeMs, (ms, step) =>
    [iso(ms), iso(arrivalMs![step]), `till-${key[step] + 1}`, key[step] % 3, value![step]].join(),
  );
  return ['sold_at,received_at,till,partition,amount', ...rows].join('\n');
}

export const examples = {
  sales: () => new File([sales()], 'example-sales.csv'),
  trace: () => new File([trace], 'example-trace.json'),
};
