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

/** On a phone the lab is below the text, out of sight. */
export const scrollToLab = () => document.querySelector('[data-lab]')?.scrollIntoView({ block: 'nearest' });

/** Takes the eye and the keyboard to what a goal lets the learner change: a control, or else the plot. */
export function enterLab() {
  const lab = document.querySelector('[data-lab]');
  const controls = lab?.querySelectorAll<HTMLElement>('input:not([type=radio]), input:checked, select');
  const control = [...(controls ?? [])].find((field) => !field.closest('header, .transport'));
  scrollToLab();
  (control ?? lab?.querySelector<HTMLElement>('[tabindex="0"]'))?.focus();
}
