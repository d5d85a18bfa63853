import { maxIndex, sort } from 'd3-array';
import type { Change } from '../edit';
import type { Finding } from '../kind';
import { spoken, writeDuration } from '../time';
import { listed } from '../words';
import type { Grid } from './grid';
import type { GraphNode } from './scenario';
import type { FreshnessTrace } from './trace';
import { why } from './why';

/** The sources and refreshes that a node reads, however far back. */
function tickersBeneath(nodes: readonly GraphNode[], reader: number): number[] {
  const beneath = new Set(nodes[reader].inputs);
  for (const place of beneath) for (const input of nodes[place].inputs) beneath.add(input);
  return [...beneath].filter((place) => nodes[place].grid);
}

/** Moves each grid onto the next faster one. No period grows, so nothing gets staler for it. */
function aligned(nodes: readonly GraphNode[], reader: number): Pick<Finding, 'fix' | 'edit'> {
  const [fastest, ...slower] = sort(
    tickersBeneath(nodes, reader),
    (place) => nodes[place].grid!.everyMs,
    (place) => place,
  );
  const edit: Change[] = [];
  const words: string[] = [];
  let faster = nodes[fastest].grid!;
  for (const place of slower) {
    const { id, grid } = nodes[place];
    const inStep = (grid!.phaseMs - faster.phaseMs) % faster.everyMs === 0;
    const moved: Grid = {
      everyMs: grid!.everyMs - (grid!.everyMs % faster.everyMs),
      phaseMs: inStep ? grid!.phaseMs : faster.phaseMs,
    };
    const shortened = moved.everyMs < grid!.everyMs;
    if (shortened) edit.push({ path: ['nodes', place, 'every'], value: writeDuration(moved.everyMs) });
    if (!inStep) edit.push({ path: ['nodes', place, 'phase'], value: writeDuration(moved.phaseMs) });
    if (shortened || !inStep)
      words.push(
        `${id} tick every ${spoken(moved.everyMs)}${inStep ? '' : ` at a phase of ${spoken(moved.phaseMs)}`}`,
      );
    faster = moved;
  }
  return {
    edit,
    fix: `Have ${listed(words)}. Then every tick of a slower input is a tick of the faster ones too.`,
  };
}

export const review = (trace: FreshnessTrace): Finding[] =>
  trace.nodes.flatMap(({ id }, place) => {
    const { skewMs } = trace.lags[place];
    const worst = maxIndex(skewMs);
    if (skewMs[worst] === 0) return [];
    return {
      fault: 'mismatched-grids',
      title: `${id} loses up to ${spoken(skewMs[worst])} to inputs that tick out of step`,
      evidence: why(trace, place, trace.arrivalsMs[worst]).sentence,
      ...aligned(trace.nodes, place),
      path: ['nodes', place, 'inputs'],
    };
  });
