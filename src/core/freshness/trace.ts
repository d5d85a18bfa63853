import { greatest, max, maxIndex, mean } from 'd3-array';
import { Journeys, type Lag } from './journey';
import type { FreshnessScenario } from './scenario';
import { LIMITS } from './schema';

/** One node's lag, with an entry for each arrival. */
export type LagColumns = Record<keyof Lag, Float64Array>;

export interface FreshnessTrace extends FreshnessScenario {
  /** In the order of the nodes. */
  lags: LagColumns[];
  /** Gives the numbers behind any row on demand. */
  journeys: Journeys;
}

const HOPS_PER_SLICE = 2_000;

export function* run(scenario: FreshnessScenario): Generator<number, FreshnessTrace, void> {
  const { nodes, arrivalsMs } = scenario;
  // One allocation: with many nodes, a buffer for each column costs as much as filling them.
  const cells = new Float64Array(4 * nodes.length * arrivalsMs.length);
  let taken = 0;
  const column = () => cells.subarray(taken, (taken += arrivalsMs.length));
  const lags = nodes.map(() => ({
    endToEndMs: column(),
    upstreamMs: column(),
    skewMs: column(),
    localMs: column(),
  }));
  const journeys = new Journeys(nodes, LIMITS.timestamps);
  // A hop in a large graph may have to ask all the others, so a slice holds fewer of them.
  const slice = Math.ceil(HOPS_PER_SLICE / nodes.length ** 1.5);
  for (let arrival = 0; arrival < arrivalsMs.length; arrival++) {
    const hops = journeys.of(arrivalsMs[arrival]);
    for (let place = 0; place < nodes.length; place++) {
      const hop = hops[place];
      const lag = lags[place];
      lag.endToEndMs[arrival] = hop.endToEndMs;
      lag.upstreamMs[arrival] = hop.upstreamMs;
      lag.skewMs[arrival] = hop.skewMs;
      lag.localMs[arrival] = hop.localMs;
    }
    if ((arrival + 1) % slice === 0) yield arrival / arrivalsMs.length;
  }
  // A graph that has run is never refused later, when a view asks it something.
  return { ...scenario, lags, journeys: new Journeys(nodes) };
}

export const lagAt = (lag: LagColumns, arrival: number): Lag => ({
  endToEndMs: lag.endToEndMs[arrival],
  upstreamMs: lag.upstreamMs[arrival],
  skewMs: lag.skewMs[arrival],
  localMs: lag.localMs[arrival],
});

/** In whole milliseconds. Upstream takes up the rounding, so that the parts still add up to the true mean. */
export function meanLag(lag: LagColumns): Lag {
  const [endToEndMs, skewMs, localMs] = [lag.endToEndMs, lag.skewMs, lag.localMs].map((part) =>
    Math.round(mean(part)!),
  );
  return { endToEndMs, upstreamMs: endToEndMs - skewMs - localMs, skewMs, localMs };
}

/** The first arrival with the node's greatest lag. */
export const worstArrival = (lag: LagColumns) => maxIndex(lag.endToEndMs);

/** The graph's results: the nodes that nothing reads. */
export function endsOf({ nodes }: FreshnessTrace): number[] {
  const read = new Set(nodes.flatMap(({ inputs }) => inputs));
  return [...nodes.keys()].filter((place) => !read.has(place));
}

/** The first arrival at which a result is at its stalest. */
export const stalestArrival = (trace: FreshnessTrace) =>
  worstArrival(
    greatest(
      endsOf(trace).map((place) => trace.lags[place]),
      (lag) => max(lag.endToEndMs),
    )!,
  );
