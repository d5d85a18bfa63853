import type { OverloadJson } from './scenario';

/** Our model of the experiment below. Its work of 75 to 95 ms matches the throughput that was measured. */
export const experiment = (slowShare: number, expired: 'serve' | 'drop' | 'abort'): OverloadJson => ({
  version: 1,
  kind: 'overload',
  title: 'The shedding experiment',
  seed: 1,
  duration: '60s',
  load: { arrivals: 'closed', clients: 20 },
  server: { work: '85ms', spread: '10ms', slowShare, slowWork: '1s', expired },
  client: { timeout: '2s' },
});

/** Availability in single runs of a real Puma server, with shedding off and on. */
export const published = {
  source: 'CGA1123/loadshedding-experiment-ruby',
  url: 'https://github.com/CGA1123/loadshedding-experiment-ruby',
  asOf: 'November 2021',
  rows: [
    { slowShare: 0, off: 0.919, on: 0.906 },
    { slowShare: 0.01, off: 0.854, on: 0.883 },
    { slowShare: 0.05, off: 0.096, on: 0.862 },
    { slowShare: 0.1, off: 0.073, on: 0.789 },
    { slowShare: 0.15, off: 0.023, on: 0.699 },
  ],
};

export const retryStorm: OverloadJson = {
  version: 1,
  kind: 'overload',
  title: 'A retry storm',
  seed: 1,
  duration: '120s',
  measureFrom: '60s',
  load: { arrivals: 'poisson', perSecond: 80 },
  server: { work: '10ms' },
  stalls: [{ from: '20s', for: '5s' }],
  client: { timeout: '1s', attempts: 3 },
};
