import type { JoinEventJson, JoinJson } from '../../core/join/scenario';
import type { Preset } from '../lab';

/** `order ann 10` is on the left, and `pay ann 12` on the right. */
const events = (...lines: string[]): JoinEventJson[] =>
  lines.map((line, index) => {
    const [what, key, time] = line.split(' ');
    const number = lines.slice(0, index + 1).filter((other) => other.startsWith(what)).length;
    const side = what === 'order' ? 'left' : 'right';
    return { id: `${what}${number}`, key, time: `${time}s`, side };
  });

const minutes = { type: 'window', window: { type: 'tumbling', size: '60s' } } as const;
const shop = events(
  'order ann 10',
  'pay ann 22',
  'order bo 40',
  'pay bo 68',
  'order cy 75',
  'pay cy 95',
  'order ann 130',
);

function preset(id: string, title: string, settings: Partial<JoinJson>, topic?: string): Preset {
  const names = { left: 'orders', right: 'payments' };
  const scenario: JoinJson = {
    version: 1,
    kind: 'join',
    title,
    names,
    join: minutes,
    events: shop,
    ...settings,
  };
  return { id, title, scenario, view: { topic } };
}

export default [
  preset('window', 'Orders and payments, by the minute', {}),
  preset('topics', 'The same, through two topics', {}, 'shop'),
  preset('slow-side', 'One side falls silent', {
    events: events('order ann 10', 'pay ann 12', 'order bo 130'),
  }),
  preset('interval', 'Paid within 30 s', { join: { type: 'interval', lower: '0s', upper: '30s' } }),
  preset('late', 'A late payment repeats old pairs', {
    allowedLateness: '20s',
    events: events(
      'order ann 10',
      'pay ann 22',
      'order bo 64',
      'pay bo 70',
      'pay ann 45',
      'order cy 95',
      'pay cy 100',
      'pay ann 55',
    ),
  }),
  preset('sliding', 'Sliding windows pair twice', {
    join: { type: 'window', window: { type: 'sliding', size: '60s', step: '30s' } },
  }),
  preset('sessions', 'Sessions that both sides extend', {
    join: { type: 'window', window: { type: 'session', gap: '30s' } },
  }),
  preset('partitioning', 'Two producers, two partitioners', {
    join: { type: 'interval', lower: '0s', upper: '30s' },
    partitioning: { left: { partitions: 3 }, right: { partitions: 3, partitioner: 'crc32' } },
    events: events('order till-2 10', 'pay till-2 22', 'order till-2 60', 'pay till-2 75'),
  }),
] satisfies Preset[];
