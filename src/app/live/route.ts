import type { Route } from '../shell/routes';

export default [{ path: '/live', load: () => import('./LivePage.svelte') }] satisfies Route[];
