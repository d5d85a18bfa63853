import type { Manifest } from '../manifest';
import { parseScenario } from './scenario';

export default {
  controls: [
    'budget',
    'propagation',
    'header',
    'cancelAt',
    'requests',
    'show',
    'seed',
    'parallel',
    'typical',
    '*.network',
    '*.queue',
    '*.work',
    '*.margin',
    '*.workBefore',
    '*.workAfter',
    '*.timeout',
    '*.wireTimeout',
    '*.minBudget',
    '*.sleep',
    '*.skew',
    '*.delta',
    '*.networkP99',
    '*.queueP99',
    '*.workP99',
    '*.failureRate',
    '*.failFirst',
    '*.retry.attempts',
    '*.retry.backoff',
    '*.retry.on',
    '*.retry.jitter',
    '*.retry.deadlineAware',
    '*.retry.giveUpEarly',
    '*.hedgeAfter',
    '*.onCancel',
    '*.effect',
    '*.idempotencyKey',
    '*.parallel',
    '*.onTimeout',
    '*.shardBudget',
    '*.fallback',
    '*.copies',
  ],
  panels: ['waterfall', 'why', 'totals', 'baseline', 'real', 'summary', 'metrics', 'review', 'chain'],
  // A hop is named by its id or by its path.
  subjects: (json) =>
    parseScenario(json)
      .design.hops.slice(1)
      .flatMap(({ id, path }) => [id, path.join('.')]),
} as const satisfies Manifest;
