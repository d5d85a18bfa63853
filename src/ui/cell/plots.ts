import type { Call, Cell } from '../../lesson/cells/cell';
import type { Outcome } from '../../lesson/cells/job';
import { drivenScenario } from '../../lesson/cells/plot';
import { Workbench } from '../workbench.svelte';
import { interpreters } from './interpreter.svelte';

type Callable = (calls: readonly Call[]) => Promise<Outcome>;

/** One scenario, as the learner's function drives it and as the solution does. */
export interface Plots {
  yours: Workbench;
  correct: Workbench;
}

/** Throws an InputError if the function fails on the lab's data, or returns what a scenario cannot hold. */
export async function plotsOf(
  { name, plot, solution }: Cell,
  { json, kind, trace }: Workbench,
  yours: Callable,
): Promise<Plots | undefined> {
  if (!plot || !solution) return undefined;
  const { run } = interpreters.typescript;
  const facts = kind.facts(trace);
  const drive = async (callable: Callable) =>
    Workbench.open(kind, await drivenScenario(plot, json, facts, run, callable));
  return {
    yours: await drive(yours),
    correct: await drive((calls) => run({ code: solution.typescript, name, calls })),
  };
}
