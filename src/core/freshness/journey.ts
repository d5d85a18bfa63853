import { Frontiers } from './frontiers';
import { up } from './grid';
import type { GraphNode } from './scenario';

/** A node's lag for one arrival, in three parts that add up to the whole. */
export interface Lag {
  endToEndMs: number;
  upstreamMs: number;
  skewMs: number;
  localMs: number;
}

/** One arrival at one node, with the numbers behind its lag. */
export interface Hop extends Lag {
  /** The last tick before the arrival, of any source at or beneath the node. */
  startMs: number;
  /** The timestamp under which the arrival appears here. */
  stampMs: number;
  /** When it can be read here. */
  showMs: number;
  /** The timestamp that every input must pass. For a source, its own tick. */
  needMs: number;
  /** When the last input showed the arrival. */
  shownMs: number;
  /** When the last input passed `needMs`. */
  readyMs: number;
  /** The most that mismatched grids can be blamed for. */
  capMs: number;
  /** When it would show with no delay or stall anywhere. */
  idealShowMs: number;
  historyKnown: boolean;
}

/** Follows arrivals through one graph. */
export class Journeys {
  readonly frontiers: Frontiers;
  readonly #ideal: Frontiers;
  readonly #nodes: readonly GraphNode[];

  /** Refuses the graph if one arrival asks about more than `mostTimestamps`. */
  constructor(nodes: readonly GraphNode[], mostTimestamps = Infinity) {
    this.#nodes = nodes;
    this.frontiers = new Frontiers(nodes, mostTimestamps);
    this.#ideal = new Frontiers(
      nodes.map((node) => ({ ...node, delayMs: 0, stalls: [] })),
      mostTimestamps,
    );
  }

  /** A hop for each node, in the order of the nodes. */
  of(arrivalMs: number): Hop[] {
    this.frontiers.forgetOld();
    this.#ideal.forgetOld();
    const hops: Hop[] = [];
    for (let place = 0; place < this.#nodes.length; place++) hops.push(this.#hop(place, arrivalMs, hops));
    return hops;
  }

  #hop(place: number, arrivalMs: number, hops: readonly Hop[]): Hop {
    const { inputs, grid } = this.#nodes[place];
    let startMs = -Infinity;
    let needMs = -Infinity;
    let shownMs = -Infinity;
    let idealShownMs = -Infinity;
    let historyKnown = true;
    for (const input of inputs) {
      const hop = hops[input];
      startMs = Math.max(startMs, hop.startMs);
      needMs = Math.max(needMs, hop.stampMs);
      shownMs = Math.max(shownMs, hop.showMs);
      idealShownMs = Math.max(idealShownMs, hop.idealShowMs);
      historyKnown &&= hop.showMs >= this.#nodes[input].historyFromMs;
    }

    let readyMs: number;
    let capMs = 0;
    if (grid && inputs.length === 0) {
      // All of a source's lag is its own, the wait for its tick included.
      needMs = up(grid, arrivalMs);
      startMs = shownMs = readyMs = needMs - grid.everyMs;
    } else {
      readyMs = this.frontiers.ready(place, needMs);
      capMs = this.#ideal.ready(place, needMs) - idealShownMs;
    }

    const stampMs = grid ? up(grid, needMs) : needMs;
    const showMs = this.frontiers.pass(place, stampMs);
    const idealShowMs = this.#ideal.pass(place, stampMs);
    const endToEndMs = showMs - startMs;
    const skewMs = historyKnown ? Math.min(readyMs - shownMs, capMs) : 0;
    const localMs = historyKnown ? showMs - readyMs : 0;
    const upstreamMs = endToEndMs - skewMs - localMs;
    return {
      endToEndMs,
      upstreamMs,
      skewMs,
      localMs,
      startMs,
      stampMs,
      showMs,
      needMs,
      shownMs,
      readyMs,
      capMs,
      idealShowMs,
      historyKnown,
    };
  }
}
