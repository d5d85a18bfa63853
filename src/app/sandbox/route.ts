import type { Route } from '../shell/routes';

export default [
  { path: '/lab', load: () => import('./LabsPage.svelte'), link: { title: 'Labs', order: 2 } },
  { path: '/lab/:kind', load: () => import('./SandboxPage.svelte') },
] satisfies Route[];
