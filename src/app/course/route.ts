import { loadIndex } from '../../client/course';
import { loadKind } from '../../core/kinds';
import type { Route } from '../shell/routes';

export default [
  {
    path: '/',
    load: () => import('./CoursePage.svelte'),
    // The opening example is a windows lab.
    ahead: () => [loadIndex(), loadKind('windows'), import('../../labs/windows/Lab.svelte')],
    link: { title: 'Course', order: 1 },
  },
  { path: '/review', load: () => import('./ReviewPage.svelte'), link: { title: 'Review', order: 3 } },
  { path: '/glossary', load: () => import('./GlossaryPage.svelte'), link: { title: 'Glossary', order: 4 } },
  { path: '/search', load: () => import('./SearchPage.svelte'), link: { title: 'Search', order: 5 } },
] satisfies Route[];
