import type { Route } from '../shell/routes';

export default [
  { path: '/present', load: () => import('./PresentPage.svelte'), bare: true },
  { path: '/present/notes', load: () => import('./NotesPage.svelte'), bare: true },
] satisfies Route[];
