import { createContext, type Snippet } from 'svelte';
import type { Shell } from '../../ui/terminal/shell.svelte';
import type { LabHost } from './lab-host.svelte';

/** What the tags in a text act on. On paper there is neither. */
export interface Surroundings {
  readonly host?: LabHost;
  readonly shell?: Shell;
}

export const [surroundings, surround] = createContext<Surroundings>();

/** Draws the field for the blank with this index. */
export type BlankField = Snippet<[number]>;
