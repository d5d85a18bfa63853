import type { Lag } from '../../core/freshness/journey';
import type { GraphNode } from '../../core/freshness/scenario';
import type { NodeType } from '../../core/freshness/schema';
import { spoken } from '../../core/time';

/** In the order that they are stacked. */
export const PARTS = ['upstream', 'skew', 'local'] as const;

export const PART_FILLS = { upstream: 'var(--edge)', skew: 'var(--late)', local: 'var(--on-time)' };

export const TYPE_NAMES: Record<NodeType, string> = {
  source: 'Source',
  view: 'View',
  join: 'Join',
  refresh: 'Refresh',
  index: 'Index',
};

export const LAG_COLUMNS = ['Lag', 'Upstream', 'Skew', 'Local'];
export const lagCells = (lag: Lag) => [lag.endToEndMs, lag.upstreamMs, lag.skewMs, lag.localMs].map(spoken);

/** Where each part begins and ends along the whole. */
export function stacked(lag: Lag) {
  let toMs = 0;
  const lengthsMs = [lag.upstreamMs, lag.skewMs, lag.localMs];
  return PARTS.map((part, place) => ({ part, fromMs: toMs, toMs: (toMs += lengthsMs[place]) }));
}

/** `source, every 7 s` */
export const nodeText = ({ type, grid }: GraphNode) =>
  grid ? `${type}, every ${spoken(grid.everyMs)}` : type;
