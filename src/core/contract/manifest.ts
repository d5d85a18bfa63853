import type { Manifest } from '../manifest';
import { parse } from './scenario';

export default {
  controls: [
    'sources',
    'sources.*.id',
    'sources.*.lateness',
    'sources.*.gate',
    'sources.*.boundary',
    'projections',
    'projections.*.id',
    'projections.*.winner',
    'projections.*.timeMode',
    'projections.*.bucket',
    'steps',
    'steps.*.at',
    'steps.*.time',
    'steps.*.offset',
    'steps.*.id',
    'steps.*.partition',
    'steps.*.from',
  ],
  panels: ['registry', 'plot', 'why', 'audit'],
  // A thing is named by its place, or by `*` for whichever is picked. A step is also named by its op.
  subjects(json) {
    const { sources, projections, steps } = parse(json);
    return ['*', 'write', 'prove', 'query', ...sources.keys(), ...projections.keys(), ...steps.keys()].map(
      String,
    );
  },
} as const satisfies Manifest;
