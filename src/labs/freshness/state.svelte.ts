import { leastIndex, max } from 'd3-array';
import type manifest from '../../core/freshness/manifest';
import type { FreshnessScenario, GraphNode, Stall } from '../../core/freshness/scenario';
import type { FreshnessJson } from '../../core/freshness/schema';
import { slowHop } from '../../core/freshness/slow-hop';
import { lagAt, meanLag, stalestArrival, type FreshnessTrace } from '../../core/freshness/trace';
import { why } from '../../core/freshness/why';
import { instant, readTime, writeDuration } from '../../core/time';
import { listed } from '../../core/words';
import { steadyRange, type Extent } from '../../ui/plot/steady-range';
import { LabState } from '../shell/state.svelte';
import { momentsOf, spanOf, WallClock } from './clock';
import { withStall } from './edits';

const nameOfPick = (id: string, arrivalMs?: number) =>
  arrivalMs === undefined ? id : `${id}@${writeDuration(arrivalMs)}`;

/** What is picked is a node, or a node and the arrival to follow, as in `paid@50s`. */
export class FreshnessLab extends LabState<
  FreshnessJson,
  FreshnessScenario,
  FreshnessTrace,
  typeof manifest
> {
  protected override readonly lockedAt = 0;
  #steadySpan = steadyRange();
  #steadyLag = steadyRange();

  /** Set during a drag, so that the axis does not move under the pointer. */
  frozenSpan = $state.raw<Extent>();

  readonly nodes = $derived(this.trace.nodes);
  readonly gridCount = $derived(this.nodes.filter(({ grid }) => grid).length);

  readonly #pick = $derived.by(() => {
    const { picked = '' } = this;
    const parts = this.json.nodes.some(({ id }) => id === picked) ? null : /^(.*)@(.+)$/.exec(picked);
    return { id: parts?.[1] ?? picked, at: parts?.[2] ?? '' };
  });
  readonly pickedId = $derived(this.#pick.id);
  readonly #pickedArrivalMs = $derived(readTime(this.#pick.at));
  readonly selected = $derived(this.pickedPlaceIn(this.nodes));

  /** With no arrival picked, the one at which a result is stalest. */
  readonly followed = $derived.by(() => {
    const pickedMs = this.#pickedArrivalMs;
    if (pickedMs === undefined) return stalestArrival(this.trace);
    return leastIndex(this.trace.arrivalsMs, (atMs) => Math.abs(atMs - pickedMs))!;
  });

  readonly followedMs = $derived(this.trace.arrivalsMs[this.followed]);
  readonly hops = $derived(this.trace.journeys.of(this.followedMs));
  readonly slowest = $derived(slowHop(this.trace, this.hops));
  readonly span = $derived(
    this.frozenSpan ?? this.#steadySpan(spanOf(this.trace, this.followedMs), this.bench.start),
  );
  readonly #worstLagMs = $derived(max(this.trace.lags, (lag) => max(lag.endToEndMs))!);
  /** The lag that fills a bar. */
  readonly fullBarMs = $derived(this.#steadyLag([0, this.#worstLagMs], this.bench.start)[1]);

  readonly playhead: WallClock = new WallClock(
    () => this.span,
    () => momentsOf(this.trace, this.followedMs, this.span),
  );
  readonly nowMs = $derived(this.playhead.timeAt(this.position));

  readonly why = $derived.by(() => {
    const pointed = this.nodes.findIndex(({ id }) => id === this.pointed);
    return why(this.trace, pointed < 0 ? this.selected : pointed, this.followedMs);
  });

  override get announcement() {
    const showing = this.nodes
      .filter((_, place) => this.hops[place].showMs <= this.nowMs)
      .map(({ id }) => id);
    return `At ${instant(this.nowMs)} the data from ${instant(this.followedMs)} shows in ${listed(showing) || 'no node'}.`;
  }

  nameOf(position: number) {
    return instant(this.playhead.timeAt(position));
  }

  /** With no node picked, the last. */
  pickedPlaceIn(nodes: readonly GraphNode[]) {
    const place = nodes.findIndex(({ id }) => id === this.pickedId);
    return place < 0 ? nodes.length - 1 : place;
  }

  pickId(id: string) {
    this.pick(nameOfPick(id, this.#pickedArrivalMs));
  }

  pickNode(place: number) {
    this.pickId(this.nodes[place].id);
  }

  pickArrival(atMs: number) {
    this.pick(nameOfPick(this.pickedId, atMs));
  }

  /** A node's lag before the last edit, for drawing a ghost. */
  lagBefore(id: string, over: 'one' | 'mean' = 'one') {
    const { previous } = this;
    const lag = previous?.lags[previous.nodes.findIndex((node) => node.id === id)];
    const arrival = previous?.arrivalsMs.indexOf(this.followedMs) ?? -1;
    if (!lag || arrival < 0) return undefined;
    return over === 'one' ? lagAt(lag, arrival) : meanLag(lag);
  }

  get movesArrival() {
    return this.trace.arrivalsMs.length === 1 && this.offers('arrivals');
  }

  /** A lone arrival is moved. Among several, the nearest is followed. */
  follow(atMs: number) {
    if (this.movesArrival) this.edit({ ...this.json, arrivals: [writeDuration(atMs)] }, 'arrivals');
    else this.pickArrival(atMs);
  }

  setStall(place: number, index: number, stall?: Stall) {
    this.edit(withStall(this.json, place, index, stall), `stalls of ${place}`);
  }
}
