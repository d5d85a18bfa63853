import type { ScenarioJson } from './kind';

/**
 * The default export of `core/<kind>/manifest.ts`, written `as const`: the names by which a lesson or a link
 * asks for a lab's controls and panels. A `*` in a name stands for one thing of the scenario, such as a hop.
 */
export interface Manifest {
  controls: readonly string[];
  panels: readonly string[];
  /** All that a control's `*` may stand for in a scenario that parses. Without this it may be anything. */
  subjects?(json: ScenarioJson): readonly string[];
}

/** The names that fit a pattern of a manifest. */
export type Named<Pattern extends string> = Pattern extends `${infer Before}*${infer After}`
  ? `${Before}${string}${After}`
  : Pattern;

/** `calls[0].margin` and `calls.0.margin` are one name. */
export const dotted = (name: string) => name.replace(/\[(\d+)\]/g, '.$1');

/** What the pattern's `*` stands for in the name: empty if it has none, and undefined if the name does not fit. */
export function subjectOf(pattern: string, name: string): string | undefined {
  if (pattern === name && !pattern.includes('*')) return '';
  const [before, after] = pattern.split('*');
  if (after === undefined || !name.startsWith(before) || !name.endsWith(after)) return undefined;
  return name.slice(before.length, name.length - after.length) || undefined;
}

export const fits = (pattern: string, name: string) => subjectOf(pattern, name) !== undefined;
