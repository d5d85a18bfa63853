import type { Section } from '../shell/routes';

const routes = () => import('./pages');

export default [
  { path: '/class', routes, link: { title: 'Class', order: 6 } },
  { path: '/join', routes },
] satisfies Section[];
