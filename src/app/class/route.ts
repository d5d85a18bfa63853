import type { Route } from '../shell/routes';

const classPage = () => import('./ClassPage.svelte');

export default [
  { path: '/class', load: classPage },
  { path: '/join/:code?', load: classPage },
  { path: '/class/:itemId', load: () => import('./WorkPage.svelte') },
] satisfies Route[];
