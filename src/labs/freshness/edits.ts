// Changes to a graph's JSON that keep it well formed where they can. The core refuses the rest.
import type { Stall } from '../../core/freshness/scenario';
import type { FreshnessJson, NodeJson, NodeType } from '../../core/freshness/schema';
import { INPUT_COUNTS } from '../../core/freshness/wiring';
import { withValue } from '../../core/json';
import { writeDuration } from '../../core/time';

export const inputsOf = (node: NodeJson): string[] => ('inputs' in node ? node.inputs : []);

/** A view that gains an input becomes a join, and a join left with one becomes a view. */
function reading(node: NodeJson, wanted: string[]): NodeJson {
  if (node.type === 'source') return node;
  const inputs = [...new Set(wanted)];
  if (node.type === 'refresh') return { ...node, inputs };
  return { ...node, inputs, type: inputs.length > 1 ? 'join' : node.type === 'join' ? 'view' : node.type };
}

/** Lists inputs before their readers, moving as little as it can. A cycle stays a cycle. */
function ordered(nodes: NodeJson[]): NodeJson[] {
  const waiting = new Map(nodes.map((node) => [node.id, node]));
  function withInputs(id: string): NodeJson[] {
    const node = waiting.get(id);
    waiting.delete(id);
    return node ? [...inputsOf(node).flatMap(withInputs), node] : [];
  }
  return nodes.flatMap(({ id }) => withInputs(id));
}

export function rewired(json: FreshnessJson, place: number, inputs: string[]): FreshnessJson {
  return { ...json, nodes: ordered(json.nodes.with(place, reading(json.nodes[place], inputs))) };
}

/** The node as another type. It keeps its own inputs as far as it can, and takes any more from `spare`. */
function retyped(node: NodeJson, type: NodeType, spare: string[]): NodeJson {
  const {
    inputs: own = [],
    every = '5s',
    phase,
    ...kept
  } = node as NodeJson & { inputs?: string[]; every?: string; phase?: string };
  const { least, most } = INPUT_COUNTS[type];
  const inputs = [...new Set([...own, ...spare])].slice(0, Math.min(most, Math.max(least, own.length)));
  const grid = { every, ...(phase && { phase }) };
  if (type === 'source') return { ...kept, type, ...grid };
  return type === 'refresh' ? { ...kept, type, inputs, ...grid } : { ...kept, type, inputs };
}

const idsBackFrom = ({ nodes }: FreshnessJson, end: number) =>
  nodes
    .slice(0, end)
    .map(({ id }) => id)
    .reverse();

export function withType(json: FreshnessJson, place: number, type: NodeType): FreshnessJson {
  return {
    ...json,
    nodes: json.nodes.with(place, retyped(json.nodes[place], type, idsBackFrom(json, place))),
  };
}

/** Adds a node at the end, reading the selected one. */
export function withNode(json: FreshnessJson, type: NodeType, selected: number): FreshnessJson {
  const taken = idsBackFrom(json, json.nodes.length);
  let number = 1;
  while (taken.includes(`${type}${number}`)) number++;
  const blank: NodeJson = { id: `${type}${number}`, type: 'view', inputs: [] };
  return { ...json, nodes: [...json.nodes, retyped(blank, type, [json.nodes[selected].id, ...taken])] };
}

/** Removes a node. Those that read it read its inputs instead. */
export function withoutNode(json: FreshnessJson, place: number): FreshnessJson {
  const gone = json.nodes[place];
  const bypass = (node: NodeJson) =>
    reading(
      node,
      inputsOf(node).flatMap((id) => (id === gone.id ? inputsOf(gone) : id)),
    );
  return { ...json, nodes: json.nodes.toSpliced(place, 1).map(bypass) };
}

export function renamed(json: FreshnessJson, place: number, id: string): FreshnessJson {
  const old = json.nodes[place].id;
  const nodes = json.nodes.with(place, { ...json.nodes[place], id });
  return {
    ...json,
    nodes: nodes.map((node) =>
      reading(
        node,
        inputsOf(node).map((input) => (input === old ? id : input)),
      ),
    ),
  };
}

/** Sets, adds or (given nothing) removes one of a node's stalls. */
export function withStall(json: FreshnessJson, place: number, index: number, stall?: Stall): FreshnessJson {
  const given = stall ? [{ from: writeDuration(stall.fromMs), to: writeDuration(stall.toMs) }] : [];
  const stalls = (json.nodes[place].stalls ?? []).toSpliced(index, 1, ...given);
  return withValue(json, ['nodes', place, 'stalls'], stalls.length > 0 ? stalls : undefined);
}
