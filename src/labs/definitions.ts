import type { AnyDefinition } from './shell/state.svelte';

const loaders = import.meta.glob<AnyDefinition>('./*/definition.ts', { import: 'default' });
const loaded = new Map<string, AnyDefinition>();

export async function loadDefinition(kind: string) {
  loaded.set(kind, await loaders[`./${kind}/definition.ts`]());
}

/** The definition of a lab that has been opened. */
export const definitionOf = (kind: string) => loaded.get(kind)!;
