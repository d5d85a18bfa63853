import type { Manifest } from '../manifest';
import { parse } from './scenario';

export default {
  controls: [
    'nodes',
    'nodes.*.every',
    'nodes.*.phase',
    'nodes.*.delay',
    'nodes.*.stalls',
    'nodes.*.historyFrom',
    'arrivals',
  ],
  panels: ['graph', 'lag', 'timeline', 'why', 'spread', 'monitor'],
  // A node is named by its place, or by `*` for whichever is picked.
  subjects: (json) => ['*', ...parse(json).nodes.keys()].map(String),
} as const satisfies Manifest;
