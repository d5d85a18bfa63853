import { parseJoin } from '../join/parse';
import { isObject } from '../json';
import { refuse } from '../problem';
import { parseWith } from '../schema';
import { parseWindows } from '../windows/scenario/parse';
import { overJoin, overWindows, type QueryJson, type QueryScenario } from './scenario';

/** A query is a windows or join scenario with a request and a server added. Those kinds read the rest. */
export function parseQuery(json: unknown): QueryScenario {
  const joins = isObject(json) && 'join' in json;
  const fields = joins ? parseWith(overJoin, json) : parseWith(overWindows, json);
  const [shape, under] = 'join' in fields ? [fields.join.window, ['join']] : [fields.window, []];
  if (shape.type === 'sliding' && shape.step > shape.size)
    refuse([...under, 'window', 'step'], 'cannot be above the size in a query. Shorten it.');
  if (!joins && fields.server.fallback === 'partial')
    refuse(
      ['server', 'fallback'],
      '"partial" answers from one side of a join. Write "last-closed" or "fail".',
    );
  const { request, server, ...source } = json as QueryJson;
  return {
    request: fields.request,
    server: fields.server,
    source: joins
      ? { join: parseJoin({ ...source, kind: 'join' }) }
      : { windows: parseWindows({ ...source, kind: 'windows' }) },
  };
}
