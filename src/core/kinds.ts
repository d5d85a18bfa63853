import { isObject } from './json';
import type { Kind, Report } from './kind';
import { refuse } from './problem';
import { listed, quoted } from './words';

// A kind is found by its folder, and loaded only when a scenario names it.
const kinds = import.meta.glob<Kind>('./*/kind.ts', { import: 'default' });
const reports = import.meta.glob<Report>('./*/report.ts', { import: 'default' });

export const kindNames = Object.keys(kinds).map((path) => path.split('/')[1]);

export function kindNameOf(json: unknown): string {
  if (!isObject(json))
    refuse([], `A scenario is a JSON object with "version" and "kind", not ${quoted(json)}.`);
  const { kind } = json;
  if (typeof kind === 'string' && kindNames.includes(kind)) return kind;
  const given = kind === undefined ? 'is missing' : `cannot be ${quoted(kind)}`;
  refuse(['kind'], `${given}. Write ${listed(kindNames.map(quoted), 'or')}.`);
}

export const loadKind = (name: string): Promise<Kind> => kinds[`./${name}/kind.ts`]();
export const loadReport = (name: string): Promise<Report> => reports[`./${name}/report.ts`]();
