import { experiment, retryStorm } from '../../core/overload/recipes';
import type { OverloadJson } from '../../core/overload/scenario';
import type { Preset } from '../lab';

const longQueue: OverloadJson = {
  version: 1,
  kind: 'overload',
  title: 'A little more than it can do',
  duration: '10s',
  load: { arrivals: 'even', perSecond: 12 },
  server: { work: '100ms' },
  client: { timeout: '1s' },
};

const slowMotionStorm: OverloadJson = {
  ...longQueue,
  title: 'A storm in slow motion',
  duration: '60s',
  load: { arrivals: 'even', perSecond: 8 },
  stalls: [{ from: '10s', for: '5s' }],
  client: { timeout: '1s', attempts: 3 },
};

const slowTail: OverloadJson = {
  version: 1,
  kind: 'overload',
  title: 'Where hedging helps',
  duration: '60s',
  load: { arrivals: 'poisson', perSecond: 20 },
  server: { workers: 6, work: '60ms', spread: '30ms', slowShare: 0.05, slowWork: '1500ms' },
  client: { timeout: '1s', hedge: { after: '200ms' } },
};

const preset = (id: string, scenario: OverloadJson): Preset => ({ id, title: scenario.title!, scenario });

export default [
  preset('long-queue', longQueue),
  preset('experiment', experiment(0.05, 'serve')),
  preset('storm', retryStorm),
  preset('slow-storm', slowMotionStorm),
  preset('hedging', slowTail),
];
