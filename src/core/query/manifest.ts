import type { Manifest } from '../manifest';

export default {
  controls: [
    'events',
    'topic',
    'request.at',
    'request.deadline',
    'server.fallback',
    'server.wait',
    'server.margin',
    'server.floor',
    'server.freshnessMargin',
    'request.network',
    'request.attempts',
    'request.backoff',
    'request.idempotent',
    'request.key',
    'window.size',
    'join.window.size',
    'maxDelay',
    'maxDelay.left',
    'maxDelay.right',
    'allowedLateness',
  ],
  panels: ['topic', 'plot', 'sweep', 'why', 'response'],
} as const satisfies Manifest;
