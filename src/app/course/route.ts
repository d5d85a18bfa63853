import type { Route } from '../shell/routes';

export default [
  { path: '/', load: () => import('./CoursePage.svelte'), link: { title: 'Course', order: 1 } },
  { path: '/review', load: () => import('./ReviewPage.svelte'), link: { title: 'Review', order: 3 } },
  { path: '/glossary', load: () => import('./GlossaryPage.svelte'), link: { title: 'Glossary', order: 4 } },
  { path: '/search', load: () => import('./SearchPage.svelte'), link: { title: 'Search', order: 5 } },
] satisfies Route[];
