import { exampleChain } from '../../core/budget/example';
import type { BudgetJson, HopJson } from '../../core/budget/schema';
import type { Preset } from '../lab';

function preset(id: string, title: string, fields: Omit<BudgetJson, 'version' | 'kind'>): Preset {
  const scenario: BudgetJson = { version: 1, kind: 'budget', ...fields, title };
  return { id, title, scenario };
}

const slowReport: HopJson[] = [
  {
    name: 'gateway',
    network: '60ms',
    queue: '300ms',
    work: '200ms',
    margin: '150ms',
    calls: [
      {
        name: 'reports',
        network: '50ms',
        queue: '600ms',
        work: '400ms',
        margin: '100ms',
        calls: [{ name: 'db', network: '20ms', work: '2500ms' }],
      },
    ],
  },
];

const thrice = { attempts: 3 };
const index: HopJson = { name: 'index', network: '10ms', work: '60ms', workP99: '900ms' };
const searching = (shard: HopJson): HopJson[] => [
  { name: 'search', network: '20ms', work: '20ms', margin: '80ms', calls: [shard] },
];

export default [
  preset('chain', 'The budget chain', exampleChain),
  preset('timeout', 'A timeout is not a deadline', {
    budget: '3000ms',
    propagation: 'timeout',
    calls: slowReport,
    baseline: { title: 'With a deadline', propagation: 'deadline' },
  }),
  preset('skew', 'A clock that is off', {
    budget: '1000ms',
    calls: [
      {
        name: 'gateway',
        network: '30ms',
        work: '100ms',
        margin: '120ms',
        calls: [{ name: 'pricing', network: '30ms', work: '200ms', skew: '600ms' }],
      },
    ],
  }),
  preset('cancel', 'The user walks away', {
    budget: '2000ms',
    cancelAt: '600ms',
    calls: [
      {
        name: 'gateway',
        network: '80ms',
        work: '100ms',
        margin: '250ms',
        calls: [
          {
            name: 'render',
            network: '80ms',
            work: '100ms',
            margin: '150ms',
            onCancel: 'stop',
            calls: [{ name: 'db', network: '40ms', work: '1000ms' }],
          },
        ],
      },
    ],
  }),
  preset('payment', 'A retry pays twice', {
    budget: '3000ms',
    propagation: 'timeout',
    calls: [
      {
        name: 'payments',
        network: '40ms',
        work: '3000ms',
        timeout: '1000ms',
        effect: 'payment',
        retry: { attempts: 2 },
      },
    ],
  }),
  preset('fan-out', 'Fan-out with a partial answer', {
    budget: '800ms',
    requests: 2000,
    show: 8,
    calls: [
      {
        name: 'search',
        network: '30ms',
        work: '40ms',
        margin: '100ms',
        parallel: true,
        onTimeout: 'best-effort',
        calls: [{ name: 'shard', copies: 6, network: '15ms', work: '200ms', workP99: '1100ms' }],
      },
    ],
  }),
  preset('retries', 'Retries multiply', {
    budget: '2000ms',
    calls: [
      {
        name: 'gateway',
        network: '15ms',
        work: '20ms',
        margin: '80ms',
        retry: thrice,
        calls: [
          {
            name: 'orders',
            network: '10ms',
            work: '20ms',
            margin: '60ms',
            retry: thrice,
            calls: [{ name: 'db', network: '5ms', work: '35ms', failureRate: 1, retry: thrice }],
          },
        ],
      },
    ],
  }),
  preset('hedging', 'Hedging the tail', {
    budget: '800ms',
    requests: 2000,
    show: 47,
    calls: searching({ ...index, hedgeAfter: '200ms' }),
    baseline: { title: 'No hedge', calls: searching(index) },
  }),
  preset('hungry', 'Which hop eats the budget?', {
    budget: '1200ms',
    requests: 2000,
    calls: [
      {
        name: 'gateway',
        network: '20ms',
        work: '30ms',
        workP99: '80ms',
        margin: '80ms',
        calls: [
          { name: 'auth', network: '5ms', work: '40ms', workP99: '120ms' },
          {
            name: 'checkout',
            network: '10ms',
            work: '60ms',
            workP99: '150ms',
            margin: '70ms',
            calls: [
              { name: 'stock', network: '5ms', queue: '280ms', queueP99: '1100ms', work: '30ms' },
              { name: 'tax', network: '10ms', work: '90ms', workP99: '200ms' },
              { name: 'ledger', network: '5ms', work: '110ms', workP99: '240ms' },
            ],
          },
        ],
      },
    ],
  }),
  preset('blank', 'Start from nothing', { budget: '1000ms', calls: [{ name: 'service', work: '100ms' }] }),
] satisfies Preset[];
