import type { ScenarioJson } from '../core/kind';
import { kindNameOf, loadKind } from '../core/kinds';
import { Workbench } from '../ui/workbench.svelte';
import { loadDefinition } from './definitions';
import type { About, Lab, Preset } from './lab';

const abouts = import.meta.glob<About>('./*/about.ts', { import: 'default', eager: true });
const presets = import.meta.glob<Preset[]>('./*/presets.ts', { import: 'default' });

export const labs = Object.entries(abouts)
  .map(([path, about]) => ({ kind: path.split('/')[1], ...about }))
  .sort((a, b) => a.order - b.order);

export const loadPresets = (kind: string) => presets[`./${kind}/presets.ts`]();

export async function loadLab(kind: string): Promise<Lab> {
  const [shell] = await Promise.all([import('./shell/Lab.svelte'), loadDefinition(kind)]);
  return shell.default;
}

export interface OpenLab {
  Lab: Lab;
  bench: Workbench;
}

/** Loads the lab that a scenario names and runs the scenario. Rejects with a ScenarioError. */
export async function openLab(json: unknown): Promise<OpenLab> {
  const name = kindNameOf(json);
  const [Lab, kind] = await Promise.all([loadLab(name), loadKind(name)]);
  return { Lab, bench: await Workbench.open(kind, json as ScenarioJson) };
}
