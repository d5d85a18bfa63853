import { greatest, range } from 'd3-array';
import { spoken } from '../time';
import { down } from './grid';
import type { Hop } from './journey';
import { endsOf, type FreshnessTrace } from './trace';

/** The node that adds the most lag of its own, among those that the stalest result waits for. */
export interface SlowHop {
  place: number;
  /** That result: a node that nothing reads. */
  end: number;
  addedMs: number;
  /** Lag from a stall that began after the node showed the data, but before it passed a timestamp that a reader needs. */
  heldMs: number;
}

/** Walks back from a node along the inputs that pass last. Gives each node on the way, with its `heldMs`. */
function laggards({ nodes, journeys: { frontiers } }: FreshnessTrace, hops: readonly Hop[], end: number) {
  const held = new Map<number, number>();
  const walked = new Set<string>();
  const heldMs = (place: number, stampMs: number) =>
    frontiers.pass(place, stampMs) - frontiers.due(place, stampMs);

  function walk(place: number, stampMs: number) {
    if (walked.has(`${place} ${stampMs}`)) return;
    walked.add(`${place} ${stampMs}`);
    held.set(
      place,
      Math.max(held.get(place) ?? 0, heldMs(place, stampMs) - heldMs(place, hops[place].stampMs)),
    );
    const { grid, inputs } = nodes[place];
    const askedMs = grid ? down(grid, stampMs) : stampMs;
    const readyMs = frontiers.ready(place, askedMs);
    for (const input of inputs) if (frontiers.pass(input, askedMs) === readyMs) walk(input, askedMs);
  }
  walk(end, hops[end].stampMs);
  return held;
}

/** The nodes whose ticks gave a node its stamp, each with the wait for that tick. They need not pass last. */
function stampers({ nodes }: FreshnessTrace, hops: readonly Hop[], end: number) {
  const waits = new Map<number, number>();
  for (let place: number | undefined = end; place !== undefined;) {
    const { stampMs, needMs, startMs }: Hop = hops[place];
    if (nodes[place].grid) waits.set(place, stampMs - (nodes[place].type === 'source' ? startMs : needMs));
    place = nodes[place].inputs.find((input) => hops[input].stampMs === needMs);
  }
  return waits;
}

export function slowHop(trace: FreshnessTrace, hops: readonly Hop[]): SlowHop {
  const end = greatest(endsOf(trace), (place) => hops[place].endToEndMs)!;
  const [held, waits] = [laggards(trace, hops, end), stampers(trace, hops, end)];
  const addedMs = (place: number) => hops[place].skewMs + hops[place].localMs + (held.get(place) ?? 0);
  const place = greatest(range(end + 1), (each) =>
    held.has(each) ? addedMs(each) : (waits.get(each) ?? -1),
  )!;
  return { place, end, addedMs: addedMs(place), heldMs: held.get(place) ?? 0 };
}

/** What follows the slow hop's name in a sentence. */
export function slowHopText(trace: FreshnessTrace, { place, end, addedMs, heldMs }: SlowHop): string {
  const toWhat = endsOf(trace).length > 1 && end !== place ? ` on the way to ${trace.nodes[end].id}` : '';
  const stall = heldMs > 0 ? `, ${spoken(heldMs)} of it by stalling after it showed the data` : '';
  return `adds ${spoken(addedMs)}${toWhat}${stall}`;
}
