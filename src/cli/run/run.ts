import { isObject } from '../../core/json';
import { InputError, pathText, type Path } from '../../core/problem';
import { quoted } from '../../core/schema';
import { entriesIn, fromTrace, placeOf } from '../scenarios';
import { printable, tableText } from '../table';

export interface RunOptions {
  json?: boolean;
  check?: boolean;
}

/** The first place where a result lacks what was expected. It may have further fields. */
function difference(result: unknown, expected: unknown, path: Path = []): string | undefined {
  const lists = Array.isArray(result) && Array.isArray(expected);
  if (lists && result.length !== expected.length) {
    return `${pathText(path)} has ${result.length} items, not the expected ${expected.length}.`;
  }
  if (!lists && !(isObject(result) && isObject(expected))) {
    return result === expected
      ? undefined
      : `${pathText(path)} is ${quoted(result)}, not the expected ${quoted(expected)}.`;
  }
  for (const [key, value] of Object.entries(expected as object)) {
    const found = difference((result as Record<string, unknown>)[key], value, [
      ...path,
      lists ? Number(key) : key,
    ]);
    if (found) return found;
  }
  return undefined;
}

export async function run(file: string, { json, check }: RunOptions) {
  const entries = await entriesIn(file);
  const failures: string[] = [];

  for (const entry of entries) {
    await fromTrace(file, entry, (report, trace) => {
      const checked = entry.expect !== undefined && (check || entry.test);
      const result = json || checked ? report.result(trace) : {};
      const fault = checked ? difference(result, entry.expect) : undefined;
      if (fault) failures.push(`${placeOf(file, entry)}: ${fault}`);

      const name = printable(entry.name ?? placeOf(file, entry));
      if (json) console.log(JSON.stringify({ name: entry.name, ...result, ...report.reasons?.(trace) }));
      else if (checked) console.log(`${fault ? 'FAILED' : 'passed'}  ${name}`);
      else {
        const heading = entries.length > 1 ? [`== ${name} ==`] : [];
        console.log(`${[...heading, ...report.tables(trace).map(tableText)].join('\n\n')}\n`);
      }
    });
  }
  if (failures.length > 0) throw new InputError(failures.join('\n'));
}
