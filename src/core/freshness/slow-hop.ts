import { greatest, maxIndex } from 'd3-array';
import { down } from './grid';
import type { Hop, Lag } from './journey';
import type { FreshnessTrace } from './trace';

export interface SlowHop {
  place: number;
  addedMs: number;
}

/** The node that adds most itself, as against what it inherits. */
export function slowHopOf(lags: readonly Lag[], extraMs: readonly number[] = []): SlowHop {
  const added = lags.map(({ skewMs, localMs }, place) => skewMs + localMs + (extraMs[place] ?? 0));
  const place = maxIndex(added);
  return { place, addedMs: added[place] };
}

/**
 * The slow hop of one arrival. An input can show the data in good time and then stall before the later
 * timestamp that a reader needs. No row has that as local, so it is found by walking back from each last node.
 */
export function slowHop({ nodes, journeys: { frontiers } }: FreshnessTrace, hops: readonly Hop[]): SlowHop {
  const read = new Set(nodes.flatMap(({ inputs }) => inputs));
  const extraMs = nodes.map(() => 0);
  const heldMs = (place: number, stampMs: number) =>
    frontiers.pass(place, stampMs) - frontiers.due(place, stampMs);

  function walk(place: number, stampMs: number) {
    extraMs[place] = Math.max(extraMs[place], heldMs(place, stampMs) - heldMs(place, hops[place].stampMs));
    const { grid, inputs } = nodes[place];
    const askedMs = grid ? down(grid, stampMs) : stampMs;
    const laggard = greatest(inputs, (input) => frontiers.pass(input, askedMs));
    if (laggard !== undefined) walk(laggard, askedMs);
  }

  for (const place of nodes.keys()) if (!read.has(place)) walk(place, hops[place].stampMs);
  return slowHopOf(hops, extraMs);
}
