import { extent, max, min, nice, range } from 'd3-array';
import { up, type Grid } from '../../core/freshness/grid';
import type { FreshnessTrace } from '../../core/freshness/trace';
import type { Extent } from '../../ui/plot/steady-range';
import { Playhead } from '../../ui/transport/playhead.svelte';

const SECONDS_TO_PLAY = 12;
const JOURNEYS_ACROSS = 12;
const MOST_TICK_STOPS = 60;

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** The first and last arrival. A lone one gets a whole cycle of the grids to be dragged through. */
function arrivalRange({ arrivalsMs, nodes }: FreshnessTrace, longestMs: number): Extent {
  const [firstMs, lastMs] = extent(arrivalsMs) as [number, number];
  let cycleMs = 1;
  for (const { grid } of nodes) {
    if (grid && cycleMs <= longestMs) cycleMs *= grid.everyMs / gcd(cycleMs, grid.everyMs);
  }
  if (arrivalsMs.length > 1 || cycleMs > longestMs) return [firstMs, lastMs];
  const startMs = firstMs === 0 ? 0 : Math.floor((firstMs - 1) / cycleMs) * cycleMs;
  return [Math.min(firstMs, startMs + 1), startMs + cycleMs];
}

/** The wall time that the timeline shows: every arrival if one journey is still legible then, or else that one. */
export function spanOf(trace: FreshnessTrace, followedMs: number): Extent {
  function around(firstMs: number, lastMs: number): Extent {
    const fromMs = min(trace.journeys.of(firstMs), (hop) => hop.startMs)!;
    return [fromMs, max(trace.journeys.of(lastMs), (hop) => hop.showMs)!];
  }
  const one = around(followedMs, followedMs);
  const longestMs = JOURNEYS_ACROSS * (one[1] - one[0]);
  const all = around(...arrivalRange(trace, longestMs));
  const [fromMs, toMs] = all[1] - all[0] <= longestMs ? all : one;
  // The room on the right is for the label at the end of a bar.
  const [left, right] = nice(fromMs, toMs + (toMs - fromMs) * 0.08, 12);
  return [Math.floor(left), Math.ceil(right)];
}

/** A round step that cuts a span into 100 to 1,000 positions. */
export const positionMs = ([fromMs, toMs]: Extent) =>
  10 ** Math.max(0, Math.ceil(Math.log10((toMs - fromMs) / 1000)));

/** A grid's points in a span, or nothing if there are more than `most`. */
export function ticksIn(grid: Grid, [fromMs, toMs]: Extent, most: number): number[] | undefined {
  return (toMs - fromMs) / grid.everyMs > most ? undefined : range(up(grid, fromMs), toMs + 1, grid.everyMs);
}

/** The wall times at which something happens. */
export function momentsOf({ nodes, journeys }: FreshnessTrace, followedMs: number, span: Extent): number[] {
  return [
    followedMs,
    ...journeys.of(followedMs).map((hop) => hop.showMs),
    ...nodes.flatMap(({ grid }) => (grid && ticksIn(grid, span, MOST_TICK_STOPS)) ?? []),
    ...nodes.flatMap(({ stalls }) => stalls.flatMap(({ fromMs, toMs }) => [fromMs, toMs])),
  ];
}

/** Plays the wall clock evenly, and steps from one moment to the next. */
export class WallClock extends Playhead {
  readonly #span: () => Extent;
  readonly #moments: () => number[];

  constructor(span: () => Extent, moments: () => number[]) {
    const length = () => Math.ceil((span()[1] - span()[0]) / positionMs(span()));
    super({ length, rate: () => length() / SECONDS_TO_PLAY });
    this.#span = span;
    this.#moments = moments;
  }

  timeAt(position: number) {
    const span = this.#span();
    return Math.min(span[1], span[0] + position * positionMs(span));
  }

  override step(direction: 1 | -1) {
    const span = this.#span();
    const ahead = this.#moments()
      .map((ms) => Math.ceil((ms - span[0]) / positionMs(span)))
      .filter((position) => Math.sign(position - this.position) === direction);
    this.seek(direction > 0 ? (min(ahead) ?? this.length) : (max(ahead) ?? 0));
  }
}
