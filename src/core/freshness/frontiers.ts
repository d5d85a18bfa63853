import { bisector, sort } from 'd3-array';
import { refuse } from '../problem';
import { counted } from '../words';
import { down, up } from './grid';
import type { GraphNode, Stall } from './scenario';

const byEnd = bisector((stall: Stall) => stall.toMs);
const REMEMBERED_TIMESTAMPS = 512;

/** Joins stalls that touch, so that leaving one never lands in another. */
function merged(stalls: readonly Stall[]): Stall[] {
  const runs: Stall[] = [];
  for (const stall of sort(stalls, ({ fromMs }) => fromMs)) {
    const last = runs.at(-1);
    if (last && stall.fromMs <= last.toMs) last.toMs = Math.max(last.toMs, stall.toMs);
    else runs.push({ ...stall });
  }
  return runs;
}

/**
 * When each node's frontier passes each timestamp.
 * Answers are remembered by timestamp, so a diamond costs its links and not its paths.
 */
export class Frontiers {
  readonly #nodes: readonly GraphNode[];
  readonly #stalls: Stall[][];
  readonly #mostTimestamps: number;
  readonly #known = new Map<number, number[]>();

  constructor(nodes: readonly GraphNode[], mostTimestamps: number) {
    this.#mostTimestamps = mostTimestamps;
    this.#nodes = nodes;
    this.#stalls = nodes.map(({ stalls }) => merged(stalls));
  }

  /** The wall time at which a node's frontier first exceeds a timestamp. */
  pass(place: number, stampMs: number): number {
    return this.#pass(place, stampMs, this.#passesOf(stampMs));
  }

  /** The wall time by which all of a node's inputs have passed a timestamp. */
  ready(place: number, stampMs: number): number {
    return this.#ready(place, stampMs, this.#passesOf(stampMs));
  }

  /** When a node would pass a timestamp but for its own delay and stalls. */
  due(place: number, stampMs: number): number {
    return this.#due(place, stampMs, this.#passesOf(stampMs));
  }

  /** The newest timestamp that a node has passed at a wall time. A refresh runs ahead of the clock. */
  passedAt(place: number, wallMs: number): number {
    const passed = (stampMs: number) => {
      this.forgetOld();
      return this.pass(place, stampMs) <= wallMs;
    };
    let [low, high] = [wallMs, wallMs];
    for (let reach = 1024; !passed(low); reach *= 4) low -= reach;
    for (let reach = 1024; passed(high); reach *= 4) high += reach;
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (passed(middle)) low = middle;
      else high = middle;
    }
    return low;
  }

  /** Call between arrivals: neighbours share timestamps, but a long run need not keep them all. */
  forgetOld() {
    if (this.#known.size > REMEMBERED_TIMESTAMPS) this.#known.clear();
  }

  #passesOf(stampMs: number): number[] {
    let passes = this.#known.get(stampMs);
    if (!passes) {
      if (this.#known.size > this.#mostTimestamps) {
        refuse(
          ['nodes'],
          `has so many refreshes reading one another that one arrival depends on over ` +
            `${counted(this.#mostTimestamps, 'timestamp')}. Nest fewer of them, or give them the same period.`,
        );
      }
      this.#known.set(stampMs, (passes = new Array<number>(this.#nodes.length).fill(NaN)));
    }
    return passes;
  }

  #pass(place: number, stampMs: number, passes: number[]): number {
    if (!Number.isNaN(passes[place])) return passes[place];
    return (passes[place] = this.#hold(
      place,
      this.#due(place, stampMs, passes) + this.#nodes[place].delayMs,
    ));
  }

  #due(place: number, stampMs: number, passes: number[]): number {
    const { type, grid } = this.#nodes[place];
    if (!grid) return this.#ready(place, stampMs, passes);
    return type === 'source' ? up(grid, stampMs) : this.ready(place, down(grid, stampMs));
  }

  #ready(place: number, stampMs: number, passes: number[]): number {
    let readyMs = -Infinity;
    const { inputs } = this.#nodes[place];
    for (let at = 0; at < inputs.length; at++)
      readyMs = Math.max(readyMs, this.#pass(inputs[at], stampMs, passes));
    return readyMs;
  }

  #hold(place: number, wallMs: number): number {
    const stalls = this.#stalls[place];
    if (stalls.length === 0) return wallMs;
    const stall = stalls.at(byEnd.right(stalls, wallMs));
    return stall && stall.fromMs <= wallMs ? stall.toMs : wallMs;
  }
}
