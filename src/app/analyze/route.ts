import type { Route } from '../shell/routes';

export default [
  { path: '/analyze', load: () => import('./AnalyzePage.svelte'), link: { title: 'Your data', order: 2.5 } },
] satisfies Route[];
