import type { Route } from '../shell/routes';

export default [
  { path: '/lab', load: () => import('./LabsPage.svelte') },
  { path: '/lab/:kind', load: () => import('./SandboxPage.svelte') },
] satisfies Route[];
