import type { Json } from '../../core/json';
import type { Facts, ScenarioJson } from '../../core/kind';
import { InputError } from '../../core/problem';
import type { Call } from './cell';
import { valuesOf, type Outcome, type Run } from './job';

/**
 * The scenario as a function would have it. plot.ts says what to ask of the function, in either language,
 * and writes its answers into the scenario. Throws an InputError if any of the three fails.
 */
export async function drivenScenario(
  plot: string,
  scenario: ScenarioJson,
  facts: Facts,
  runTypeScript: Run,
  callFunction: (calls: readonly Call[]) => Promise<Outcome>,
): Promise<ScenarioJson> {
  const ask = async (name: string, second: Json) => {
    const args = [scenario as unknown as Json, second];
    const { failure, returned } = await runTypeScript({ code: plot, name, calls: [args] });
    const fault = failure ?? returned[0].failure;
    if (fault) throw new InputError(fault.message);
    return returned[0].value;
  };
  // Some facts are costly, so they are worked out only for a script that takes them.
  const calls = await ask('calls', /\bfacts\b/.test(plot) ? facts : null);
  if (!Array.isArray(calls) || !calls.every(Array.isArray)) {
    throw new InputError('calls(scenario) in plot.ts must return a list of argument lists.');
  }
  return (await ask('apply', valuesOf(await callFunction(calls as Call[])))) as unknown as ScenarioJson;
}
