import { refuse } from '../problem';
import { quoted } from '../schema';
import { counted, listed } from '../words';
import { LIMITS, type NodeType } from './schema';

interface Wired {
  id: string;
  type: NodeType;
  inputs?: readonly string[];
}

export const INPUT_COUNTS: Record<NodeType, { least: number; most: number; rule: string }> = {
  source: { least: 0, most: 0, rule: 'A source reads no inputs' },
  view: { least: 1, most: 1, rule: 'A view reads exactly one input' },
  index: { least: 1, most: 1, rule: 'An index reads exactly one input' },
  join: { least: 2, most: Infinity, rule: 'A join reads two or more inputs' },
  refresh: { least: 1, most: Infinity, rule: 'A refresh reads one or more inputs' },
};

/** The names along the way by which `from` reads `to`, if it does. */
function route(
  nodes: readonly Wired[],
  from: string,
  to: string,
  seen = new Set<string>(),
): string[] | undefined {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const input of nodes.find(({ id }) => id === from)?.inputs ?? []) {
    const rest = route(nodes, input, to, seen);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

function whyUnreadable(nodes: readonly Wired[], reader: number, input: string): string {
  const { id } = nodes[reader];
  if (!nodes.some((node) => node.id === input)) {
    const known = nodes.slice(0, Math.min(reader, 8)).map((node) => quoted(node.id));
    return `${quoted(input)} is not a node. Add it above${known.length > 0 ? `, or write ${listed(known, 'or')}` : ''}.`;
  }
  const cycle = route(nodes, input, id);
  return cycle
    ? `That makes a cycle: ${id} reads ${cycle.join(', which reads ')}. Remove one of these inputs.`
    : `${quoted(input)} is listed after ${quoted(id)}, which reads it. Move it above.`;
}

/** Turns each node's input names into places in the list, and refuses a graph that cannot run. */
export function wire(nodes: readonly Wired[]): number[][] {
  const links = nodes.reduce((sum, { inputs = [] }) => sum + inputs.length, 0);
  if (links > LIMITS.links) {
    refuse(['nodes'], `has ${counted(links, 'input')} in all. Keep it to ${counted(LIMITS.links, 'input')}.`);
  }
  const places = new Map<string, number>();
  return nodes.map(({ id, type, inputs = [] }, place) => {
    if (places.has(id))
      refuse(['nodes', place, 'id'], `${quoted(id)} is taken. Give each node its own name.`);
    const wired = inputs.map((input, index) => {
      const path = ['nodes', place, 'inputs', index];
      if (inputs.indexOf(input) < index) refuse(path, `${quoted(input)} is listed twice. Remove one.`);
      return places.get(input) ?? refuse(path, whyUnreadable(nodes, place, input));
    });
    const { least, most, rule } = INPUT_COUNTS[type];
    if (wired.length < least || wired.length > most) {
      refuse(
        ['nodes', place, 'inputs'],
        `${rule}, and ${quoted(id)} has ${wired.length}. Change its inputs or its type.`,
      );
    }
    places.set(id, place);
    return wired;
  });
}
