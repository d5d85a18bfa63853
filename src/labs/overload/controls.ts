import type { Scenario } from '../../core/overload/scenario';

interface Shared {
  /** The scenario path that it edits, which is also its name in a view. */
  name: string;
  label: string;
  hint?: string;
  /** Leaves it out where it would change nothing. */
  when?: (scenario: Scenario) => unknown;
}

export type Control = Shared &
  (
    | { type: 'switch' | 'limit' | 'arrivals' }
    | { type: 'choice'; options: Record<string, string> }
    | { type: 'number'; min: number; max: number; unit?: string }
    | { type: 'share'; max: number }
    | { type: 'time'; unit: 's' | 'ms'; minMs: number; maxMs: number; stepMs: number }
  );

const ms = (minMs: number, maxMs: number, stepMs: number) =>
  ({ type: 'time', unit: 'ms', minMs, maxMs, stepMs }) as const;
const s = (minMs: number, maxMs: number, stepMs: number) =>
  ({ ...ms(minMs, maxMs, stepMs), unit: 's' }) as const;
const count = (min: number, max: number, unit?: string) => ({ type: 'number', min, max, unit }) as const;

/** A defence's switch, and its settings while it is on. */
const defence = (
  name: string,
  label: string,
  hint: string,
  when: NonNullable<Shared['when']>,
  settings: Control[],
): Control[] => [
  { name, label, hint, type: 'switch' },
  ...settings.map((setting) => ({ ...setting, name: `${name}.${setting.name}`, when })),
];

export const controlGroups: Record<string, Control[]> = {
  'Server defences': [
    {
      name: 'server.expired',
      label: 'Expired requests',
      type: 'choice',
      options: { serve: 'Serve', drop: 'Drop', abort: 'Abort' },
    },
    {
      name: 'server.order',
      label: 'Serve first',
      type: 'choice',
      options: { fifo: 'Oldest', lifo: 'Newest' },
    },
    { name: 'server.queueLimit', label: 'Bounded queue', type: 'limit' },
    ...defence(
      'server.codel',
      'CoDel',
      'Cuts waits short while a queue stands.',
      ({ server }) => server.codel,
      [
        { name: 'target', label: 'Target', ...ms(10, 500, 10) },
        { name: 'interval', label: 'Interval', ...ms(50, 2000, 50) },
      ],
    ),
  ],
  Clients: [
    { name: 'client.timeout', label: 'Timeout', ...s(100, 10_000, 100) },
    { name: 'client.attempts', label: 'Attempts', ...count(1, 6) },
    ...defence(
      'client.backoff',
      'Backoff with jitter',
      'Sleeps before each retry.',
      ({ client }) => client.backoff,
      [
        { name: 'base', label: 'Base', ...s(100, 5000, 100) },
        { name: 'cap', label: 'Cap', ...s(1000, 30_000, 1000) },
      ],
    ),
    ...defence(
      'client.retryBudget',
      'Retry budget',
      'Calls earn the retries.',
      ({ client }) => client.retryBudget,
      [
        { name: 'tokens', label: 'Bucket', ...count(1, 100, 'tokens') },
        { name: 'perCall', label: 'Retries allowed', type: 'share', max: 100 },
      ],
    ),
    ...defence(
      'client.breaker',
      'Circuit breaker',
      'Stops sending after failures.',
      ({ client }) => client.breaker,
      [
        { name: 'failures', label: 'Opens at', ...count(1, 20, 'failures') },
        { name: 'window', label: 'Among the last', ...count(1, 100) },
        { name: 'openFor', label: 'Open for', ...s(500, 20_000, 500) },
      ],
    ),
    ...defence('client.hedge', 'Hedging', 'Sends a copy of a slow request.', ({ client }) => client.hedge, [
      { name: 'after', label: 'Hedge after', ...ms(10, 1000, 10) },
    ]),
  ],
  'Load and work': [
    { name: 'load.arrivals', label: 'Arrivals', type: 'arrivals' },
    {
      name: 'load.perSecond',
      label: 'Calls',
      ...count(1, 40, 'a second'),
      when: ({ load }) => load.arrivals !== 'closed',
    },
    {
      name: 'load.clients',
      label: 'Looping clients',
      ...count(1, 60),
      when: ({ load }) => load.arrivals === 'closed',
    },
    { name: 'server.workers', label: 'Workers', ...count(1, 12) },
    { name: 'server.work', label: 'Work', ...ms(5, 300, 5) },
    { name: 'server.spread', label: 'Give or take', ...ms(0, 100, 1) },
    { name: 'server.slowShare', label: 'Slow requests', type: 'share', max: 25 },
    {
      name: 'server.slowWork',
      label: 'Slow work',
      ...s(100, 5000, 100),
      when: ({ server }) => server.slowShare > 0,
    },
  ],
  'The run': [
    { name: 'stalls', label: 'Stall the server', type: 'switch' },
    {
      name: 'stalls.0.from',
      label: 'Stall begins',
      ...s(0, 60_000, 500),
      when: ({ stalls }) => stalls.length > 0,
    },
    {
      name: 'stalls.0.for',
      label: 'Stall lasts',
      ...s(0, 10_000, 100),
      when: ({ stalls }) => stalls.length > 0,
    },
    { name: 'duration', label: 'Calls arrive for', ...s(1000, 180_000, 1000) },
    { name: 'seed', label: 'Seed', ...count(1, 50) },
  ],
};
