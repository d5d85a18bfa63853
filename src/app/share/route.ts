import type { Route } from '../shell/routes';

export default [{ path: '/embed', load: () => import('./EmbedPage.svelte'), bare: true }] satisfies Route[];
