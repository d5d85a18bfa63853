import type { Route } from '../shell/routes';

const classPage = () => import('./ClassPage.svelte');

export default [
  { path: '/class', load: classPage, link: { title: 'Class', order: 6 } },
  { path: '/join/:code', load: classPage },
  { path: '/class/:itemId', load: () => import('./WorkPage.svelte') },
] satisfies Route[];
