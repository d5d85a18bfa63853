import { normalizePath, type Plugin } from 'vite';

/**
 * What the first pages need, in a few files: many small ones compress badly and each costs a request.
 * A chunk takes these modules and all that they import, unless a chunk above it has them.
 */
const CHUNKS = {
  shell: [
    'app/main.ts',
    'app/lesson/Loaded.svelte',
    'app/lesson/DeskView.svelte',
    'app/lesson/desk.svelte.ts',
    'client/progress.svelte.ts',
  ],
  windows: ['labs/windows/starter.ts'],
  windowed: ['labs/windows/plot/windowed.ts', 'labs/windows/explain.ts'],
  lesson: ['app/lesson/LessonPage.svelte'],
};

/** Svelte's index files would otherwise bring these into the shell, which has no use for them. */
const SVELTE_EXTRAS = /svelte[\\/]src[\\/].*[\\/](map|set)\.js$/;

export const sideEffectRules = [{ test: SVELTE_EXTRAS, sideEffects: false }];

export const firstLoadChunks = [
  { name: 'svelte-extras', test: SVELTE_EXTRAS, includeDependenciesRecursively: false },
  ...Object.entries(CHUNKS).map(([name, roots]) => ({
    name,
    test: (id: string) => roots.some((root) => normalizePath(id).endsWith(`/src/${root}`)),
  })),
];

const IN_FIRST_LOAD = new RegExp(`/(${Object.keys(CHUNKS).join('|')})-`);
const MOST_VISITED = /\/(CoursePage|SandboxPage|labs)-/;

/**
 * Each `import()` carries the names of the scripts that it will need, to spare a round trip, and hashes do not
 * compress. So the first load carries those lists only for the ways that most visitors go.
 */
export const preloads = (file: string, needed: string[], { hostId }: { hostId: string }) =>
  IN_FIRST_LOAD.test(hostId) && !MOST_VISITED.test(file) ? [] : needed;

/** No page is rendered on a server. With Svelte's flag for that made a constant, the code behind it is dropped. */
export const withoutHydration: Plugin = {
  name: 'without-hydration',
  apply: 'build',
  transform: {
    filter: { id: /svelte\/src\/internal\/client\/dom\/hydration\.js$/ },
    handler: (code) => code.replace('let hydrating =', 'const hydrating =').replace('hydrating = value;', ''),
  },
};
