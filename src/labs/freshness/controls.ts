import type { GraphNode } from '../../core/freshness/scenario';
import type { FreshnessJson, NodeType } from '../../core/freshness/schema';
import { withValue } from '../../core/json';
import { readTime, readTyped, spoken, writeDuration } from '../../core/time';
import type { Control } from '../../ui/controls/control';
import type { ControlOf } from '../shell/definition';
import { inputsOf, renamed, rewired, withoutNode, withStall, withType } from './edits';
import { nudgeMs } from './gestures';
import { TYPE_NAMES } from './parts';
import type { FreshnessLab } from './state.svelte';

type Controls = Control<FreshnessJson>[];

/** The node that a name's `*` stands for: a place, or whichever is picked. */
const placeOf = (lab: FreshnessLab, subject: string) =>
  subject === '*' ? lab.pickedPlaceIn(lab.scenario.nodes) : Number(subject);

type Track = { value: number; min?: number; max: number; step?: number };

const slider =
  (
    field: string,
    label: string,
    trackOf: (node: GraphNode, lab: FreshnessLab) => Track | undefined,
  ): ControlOf<FreshnessLab> =>
  (lab, subject) => {
    const place = placeOf(lab, subject);
    const node = lab.scenario.nodes[place];
    const track = node && trackOf(node, lab);
    return (
      track && {
        type: 'time',
        tone: 'on-time',
        label: lab.view.controls ? `${label} of ${node.id}` : label,
        path: ['nodes', place, field],
        ...track,
      }
    );
  };

/** The way to make and change a node's stalls without dragging. */
function stalls(lab: FreshnessLab, subject: string): Controls {
  const place = placeOf(lab, subject);
  const [node, hop] = [lab.scenario.nodes[place], lab.hops[place]];
  if (!node || !hop) return [];
  const path = ['nodes', place, 'stalls'];
  const lengthMs = 10 * nudgeMs(lab);
  return [
    ...node.stalls.flatMap(({ fromMs, toMs }, index): Controls => [
      {
        type: 'time',
        label: 'Stalled from',
        path: [...path, index, 'from'],
        value: fromMs,
        // A start that passes the end takes the whole stall along.
        write: (json, ms) =>
          withStall(json, place, index, { fromMs: ms, toMs: ms < toMs ? toMs : ms + toMs - fromMs }),
      },
      { type: 'time', label: 'Until', path: [...path, index, 'to'], value: toMs },
      {
        type: 'button',
        label: `Remove stall ${index + 1}`,
        path: [...path, index],
        write: (json) => withStall(json, place, index),
      },
    ]),
    {
      type: 'button',
      label: `Stall ${node.id} for ${spoken(lengthMs)}`,
      path,
      // It begins just as the followed data would show, so that the effect is seen at once.
      write: (json) =>
        withStall(json, place, node.stalls.length, { fromMs: hop.showMs, toMs: hop.showMs + lengthMs }),
    },
  ];
}

function pickedNode(lab: FreshnessLab): Controls {
  const { json, bench } = lab;
  const place = placeOf(lab, '*');
  const node = json.nodes[place];
  const path = ['nodes', place];
  const others = json.nodes.filter((other) => other !== node).map(({ id }) => [id, id]);

  /** The node stays picked, whatever its new name or place. */
  function edit(next: FreshnessJson, id = node.id) {
    const problem = bench.edit(next);
    if (!problem) lab.pickId(id);
    return problem;
  }

  function remove() {
    if (json.nodes.length === 1) return 'A pipeline needs at least one node.';
    const problem = bench.edit(withoutNode(json, place));
    return problem && `${node.id} cannot be removed yet. ${problem.message}`;
  }

  const reads: Controls[number] = {
    type: 'set',
    label: 'Reads',
    path: [...path, 'inputs'],
    options: Object.fromEntries(others),
    value: inputsOf(node),
    apply: (inputs) => edit(rewired(json, place, [...inputs])),
  };
  return [
    {
      type: 'text',
      label: 'Name',
      path: [...path, 'id'],
      value: node.id,
      apply: (id) => edit(renamed(json, place, id), id),
    },
    {
      type: 'choice',
      label: 'Type',
      path: [...path, 'type'],
      options: TYPE_NAMES,
      value: node.type,
      write: (json, type) => withType(json, place, type as NodeType),
    },
    ...(node.type === 'source' ? [] : [reads]),
    { type: 'button', label: `Remove ${node.id}`, path, apply: remove },
  ];
}

/** What cannot be read is passed on as typed, for the core to name. */
const readList = (text: string) =>
  text
    .split(/[,;]/)
    .filter((item) => item.trim())
    .map((item) => {
      const ms = readTyped(item);
      return ms === undefined ? item.trim() : writeDuration(ms);
    });

function arrivals({ json: { arrivals }, followedMs }: FreshnessLab): Controls {
  const from = writeDuration(followedMs);
  const form: Controls[number] = {
    type: 'choice',
    label: 'Arrivals',
    hint: 'An arrival is one instant at which every source receives data.',
    path: ['arrivals'],
    options: { series: 'Evenly spaced', list: 'Listed' },
    inSight: true,
    value: Array.isArray(arrivals) ? 'list' : 'series',
    write: (json, form) => ({
      ...json,
      arrivals: form === 'list' ? [from] : { from, every: '1s', count: 60 },
    }),
  };
  if (Array.isArray(arrivals)) {
    const write = (json: FreshnessJson, text: string) => withValue(json, ['arrivals'], readList(text));
    return [
      form,
      {
        type: 'text',
        label: 'Times, with commas between',
        path: ['arrivals'],
        value: arrivals.join(', '),
        write,
      },
    ];
  }
  return [
    form,
    { type: 'time', label: 'First', path: ['arrivals', 'from'], value: readTime(arrivals.from)! },
    { type: 'time', label: 'Every', path: ['arrivals', 'every'], value: readTime(arrivals.every)! },
    { type: 'number', label: 'How many', path: ['arrivals', 'count'], value: arrivals.count },
  ];
}

export const controls = {
  nodes: (lab) => [...pickedNode(lab), ...arrivals(lab)],
  'nodes.*.every': slider(
    'every',
    'Period',
    ({ grid }) => grid && { value: grid.everyMs, min: 1000, max: grid.everyMs > 20_000 ? 120_000 : 20_000 },
  ),
  'nodes.*.phase': slider(
    'phase',
    'Phase',
    ({ grid }) => grid && { value: grid.phaseMs, max: grid.everyMs, step: grid.everyMs > 2000 ? 1000 : 100 },
  ),
  'nodes.*.delay': slider('delay', 'Delay', ({ delayMs }) => ({ value: delayMs, max: 10_000, step: 100 })),
  'nodes.*.historyFrom': slider('historyFrom', 'History start', ({ historyFromMs }, { span }) => ({
    value: historyFromMs,
    max: span[1],
  })),
  'nodes.*.stalls': stalls,
  arrivals: (lab) =>
    lab.movesArrival && {
      type: 'time',
      label: 'Data arrives at',
      value: lab.scenario.arrivalsMs[0],
      min: lab.span[0],
      max: lab.span[1],
      step: nudgeMs(lab),
      write: (json, ms) => ({ ...json, arrivals: [writeDuration(ms)] }),
    },
} satisfies Record<string, ControlOf<FreshnessLab>>;
