/** What each layer may import, besides itself. */
const layers = {
  'src/core': [],
  'src/lesson': ['src/core'],
  'src/protocol': ['src/core', 'src/lesson'],
  'src/ui': ['src/core', 'src/lesson', 'src/protocol'],
  'src/client': ['src/core', 'src/lesson', 'src/protocol'],
  'src/labs': ['src/core', 'src/lesson', 'src/protocol', 'src/ui', 'src/client'],
  'src/app': ['src/core', 'src/lesson', 'src/protocol', 'src/ui', 'src/client', 'src/labs'],
  'lab-server': ['src/core', 'src/lesson', 'src/protocol'],
  'src/cli': ['src/core', 'src/lesson', 'src/protocol', 'lab-server'],
};

export default {
  forbidden: [
    ...Object.entries(layers).map(([layer, allowed]) => ({
      name: `${layer.replace('src/', '')}-imports-downwards`,
      severity: 'error',
      from: { path: `^${layer}/` },
      to: { path: '^(src|lab-server|e2e)/', pathNot: `^(${[layer, ...allowed].join('|')})/` },
    })),
    {
      name: 'streaming-has-one-entry',
      severity: 'error',
      from: { pathNot: '^src/core/streaming/' },
      to: { path: '^src/core/streaming/', pathNot: '^src/core/streaming/index\\.ts$' },
    },
    {
      name: 'streaming-knows-no-kind',
      severity: 'error',
      from: { path: '^src/core/streaming/' },
      to: { path: '^src/core/[^/]+/', pathNot: '^src/core/streaming/' },
    },
    {
      name: 'no-cycle-between-folders',
      comment:
        'A folder and its own subfolders may import each other. No other two may, even through a third.',
      severity: 'error',
      scope: 'folder',
      from: {},
      to: { circular: true },
    },
    {
      name: 'core-has-no-node-api',
      severity: 'error',
      from: { path: '^src/core/' },
      to: { dependencyTypes: ['core'] },
    },
  ],
  options: {
    exclude: { path: '\\.test\\.ts$' },
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default', 'types'] },
  },
};
