import { loadIndex } from '../../client/course';
import type { Route } from '../shell/routes';

export default [
  { path: '/', load: () => import('./CoursePage.svelte'), data: loadIndex },
  { path: '/review', load: () => import('./PracticePage.svelte'), data: loadIndex },
  { path: '/glossary', load: () => import('./GlossaryPage.svelte') },
  { path: '/search', load: () => import('./SearchPage.svelte') },
] satisfies Route[];
