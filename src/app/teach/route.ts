import type { Section } from '../shell/routes';

export default [
  { path: '/teach', routes: () => import('./pages'), link: { title: 'Teach', order: 7 } },
] satisfies Section[];
