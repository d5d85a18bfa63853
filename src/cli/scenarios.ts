import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { textIn } from '../core/decoder';
import { traceOf, type Report, type ScenarioJson } from '../core/kind';
import { kindNameOf, loadKind, loadReport } from '../core/kinds';
import { InputError } from '../core/problem';
import { readScenarios, refuseOversized, type Entry } from '../core/scenario-file';

/** Runs `work`, and puts `place` before the message of any fault in the input. */
export async function within<Result>(place: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError)
      throw new InputError(`${place}: ${error.message.replaceAll('\n', '\n  ')}`);
    const [, cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw cause ? new InputError(`${place}: cannot be read (${cause}). Check the path.`) : error;
  }
}

async function textOf(file: string) {
  if (file !== '-') refuseOversized((await stat(file)).size);
  return textIn(await (file === '-' ? buffer(process.stdin) : readFile(file)));
}

export const nameOf = (file: string) => (file === '-' ? 'standard input' : file);

export const entriesIn = (file: string) =>
  within(nameOf(file), async () => readScenarios(await textOf(file)));

export const placeOf = (file: string, { line, name }: Entry) =>
  [nameOf(file), line && `line ${line}`, name].filter(Boolean).join(', ');

/** Runs one scenario of a file and reads something from its trace. */
export function fromTrace<Result>(
  file: string,
  entry: Entry,
  read: (report: Report, trace: unknown, json: ScenarioJson) => Result,
) {
  return within(placeOf(file, entry), async () => {
    const name = kindNameOf(entry.scenario);
    const [kind, report] = await Promise.all([loadKind(name), loadReport(name)]);
    return read(report, traceOf(kind, entry.scenario), entry.scenario as ScenarioJson);
  });
}
