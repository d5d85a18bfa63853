import type { Route } from '../shell/routes';

export default [{ path: '/analyze', load: () => import('./AnalyzePage.svelte') }] satisfies Route[];
