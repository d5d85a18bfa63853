import { max, mean, min } from 'd3-array';
import type { GraphNode } from '../../core/freshness/scenario';

export interface Cell {
  layer: number;
  row: number;
}

/** A cell for each node, with data flowing to later layers. A link that skips layers keeps its row clear. */
export function layered(nodes: readonly Pick<GraphNode, 'inputs'>[]): Cell[] {
  const depths: number[] = [];
  for (const { inputs } of nodes) depths.push((max(inputs, (input) => depths[input]) ?? -1) + 1);
  const readerDepths = nodes.map((_, place) =>
    depths.filter((_, reader) => nodes[reader].inputs.includes(place)),
  );

  const cells: Cell[] = [];
  const taken: number[][] = Array.from({ length: max(depths)! + 1 }, () => []);
  function put(place: number) {
    if (cells[place]) return;
    const { inputs } = nodes[place];
    inputs.forEach(put);
    // A source sits right before its first reader.
    const layer = inputs.length > 0 ? depths[place] : (min(readerDepths[place]) ?? 1) - 1;
    const crossed = taken.slice(layer, max(readerDepths[place]) ?? layer + 1);
    const forks = inputs.length === 1 && readerDepths[inputs[0]].length > 1;
    let row = Math.round(2 * (mean(inputs, (input) => cells[input].row) ?? 0)) / 2 - (forks ? 0.5 : 0);
    // The nearest free row, trying below and above in turn.
    for (let tries = 1; crossed.some((rows) => rows.some((other) => Math.abs(other - row) < 1)); tries++) {
      row += (tries % 2 ? tries : -tries) / 2;
    }
    for (const rows of crossed) rows.push(row);
    cells[place] = { layer, row };
  }
  // Readers first, each bringing its sources along, so that a chain stays on one row.
  nodes.forEach(({ inputs }, place) => inputs.length > 0 && put(place));
  nodes.forEach((_, place) => put(place));
  const top = min(cells, ({ row }) => row)!;
  return cells.map(({ layer, row }) => ({ layer, row: row - top }));
}
