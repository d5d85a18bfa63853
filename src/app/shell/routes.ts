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

/** Stands in a `route.ts` for all the routes under a path, and keeps their list out of the first load. */
export interface Section extends Pick<Route, 'path' | 'link'> {
  routes: () => Promise<{ default: Route[] }>;
}

const routes = Object.values(
  import.meta.glob<(Route | Section)[]>('../*/route.ts', { import: 'default', eager: true }),
).flat();

export const links = routes
  .flatMap(({ path, link }) => (link ? [{ ...link, path }] : []))
  .sort((a, b) => a.order - b.order);

function matchIn<Entry extends Route | Section>(list: Entry[], path: string) {
  for (const route of list) {
    const { keys, pattern } = parse(route.path, 'routes' in route);
    const found = pattern.exec(path);
    if (found) {
      const params: Params = Object.fromEntries(keys.map((key, index) => [key, found[index + 1]]));
      return { route, params };
    }
  }
  return undefined;
}

export const match = (path: string) => matchIn(routes, path);

/** Loads the page at a path, if there is one. */
export async function pageAt(path: string) {
  const outer = match(path);
  if (!outer) return undefined;
  const { route } = outer;
  const found = 'routes' in route ? matchIn((await route.routes()).default, path) : { ...outer, route };
  if (!found) return undefined;
  void Promise.allSettled(found.route.ahead?.(found.params) ?? []);
  return { ...found, Page: (await found.route.load()).default as Page };
}
