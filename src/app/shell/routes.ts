import { parse } from 'regexparam';
import type { Component } from 'svelte';

export type Params = Record<string, string>;
export type Page = Component<{ params: Params }>;

/** Each `app/<folder>/route.ts` exports a list of these as its default. */
export interface Route {
  /** Such as `/lessons/:id`. */
  path: string;
  load: () => Promise<{ default: Page | Component<Record<string, never>> }>;
  /** Starts to fetch, alongside the page's code, what that code would ask for next. */
  ahead?: (params: Params) => Promise<unknown>[];
  /** A link in the top bar. */
  link?: { title: string; order: number };
  /** Shown without the top bar. */
  bare?: boolean;
}

const routes = Object.values(
  import.meta.glob<Route[]>('../*/route.ts', { import: 'default', eager: true }),
).flat();

export const links = routes
  .flatMap(({ path, link }) => (link ? [{ ...link, path }] : []))
  .sort((a, b) => a.order - b.order);

export function match(path: string): { route: Route; params: Params } | undefined {
  for (const route of routes) {
    const { keys, pattern } = parse(route.path);
    const found = pattern.exec(path);
    if (found)
      return { route, params: Object.fromEntries(keys.map((key, index) => [key, found[index + 1]])) };
  }
  return undefined;
}
