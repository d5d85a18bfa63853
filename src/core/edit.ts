import { withValue, type Json } from './json';
import type { Path } from './problem';

/** A new value for one field of a scenario. Without a value the field, or the item of a list, is removed. */
export interface Change {
  path: Path;
  value?: Json;
}

/** Changes that are made in order, and undone as one. */
export type Edit = readonly Change[];

export const edited = <Root>(root: Root, edit: Edit): Root =>
  edit.reduce((json, { path, value }) => withValue(json, path, value), root);
