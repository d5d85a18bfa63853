import type { ScenarioJson, Starter } from '../core/kind';
import { refuse } from '../core/problem';
import { Workbench } from '../ui/workbench.svelte';
import type { Lab } from './lab';
import type { OpenLab } from './labs';

const starters = import.meta.glob<{ Lab: Lab; starter: Starter }>('./*/starter.ts');

export interface StartedLab extends OpenLab {
  /** Set while the bench has only a starter, with no facts and few scenarios: gives it the whole kind. */
  complete?: () => Promise<void>;
}

/** Opens a scenario's lab. One that is only `watched` at first makes do with its starter, if that can run it. */
export async function startLab(json: ScenarioJson, watched = false): Promise<StartedLab> {
  const light = watched ? await starters[`./${json.kind}/starter.ts`]?.() : undefined;
  const openWhole = async () => (await import('./labs')).openLab(json);
  if (!light?.starter.read(json)) return openWhole();
  const { read, run } = light.starter;
  const parse = (next: unknown) => read(next) ?? refuse([], 'The lab is still loading.');
  const started: StartedLab = {
    Lab: light.Lab,
    bench: await Workbench.open({ parse, run, facts: () => ({}) }, json),
    async complete() {
      started.bench.kind = (await openWhole()).bench.kind;
      started.complete = undefined;
    },
  };
  return started;
}
