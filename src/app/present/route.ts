import type { Route } from '../shell/routes';

export default [
  {
    path: '/present',
    load: () => import('./PresentPage.svelte'),
    bare: true,
    link: { title: 'Present', order: 7 },
  },
  { path: '/present/notes', load: () => import('./NotesPage.svelte'), bare: true },
  { path: '/live', load: () => import('../live/LivePage.svelte') },
] satisfies Route[];
