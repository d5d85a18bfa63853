import type { Section } from '../shell/routes';

const routes = () => import('./pages');

export default [
  { path: '/present', routes, link: { title: 'Present', order: 7 } },
  { path: '/live', routes },
] satisfies Section[];
