import type { Path } from './problem';

export type Json = string | number | boolean | null | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function valueAt(root: unknown, path: Path): Json | undefined {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string | number, unknown>)[key];
  }
  return value as Json | undefined;
}

/**
 * A copy with one value replaced, or removed if it is undefined.
 * Untouched parts keep their identity, so work cached on them stays valid.
 */
export function withValue<Root>(root: Root, path: Path, value: unknown): Root {
  if (path.length === 0) return value as Root;
  const [key, ...rest] = path;
  const child = withValue(valueAt(root, [key]), rest, value);
  if (Array.isArray(root)) {
    return root.toSpliced(Number(key), 1, ...(child === undefined ? [] : [child])) as Root;
  }
  const changed: Record<string, unknown> = { ...(root as object), [key]: child };
  if (child === undefined) delete changed[key];
  return changed as Root;
}
