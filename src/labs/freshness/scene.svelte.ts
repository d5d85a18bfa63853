import { leastIndex, max } from 'd3-array';
import type { Stall } from '../../core/freshness/scenario';
import type { FreshnessJson } from '../../core/freshness/schema';
import { slowHop } from '../../core/freshness/slow-hop';
import { lagAt, meanLag, stalestArrival, type FreshnessTrace } from '../../core/freshness/trace';
import { readTime, writeDuration } from '../../core/time';
import { onHover } from '../../ui/plot/hover';
import { steadyRange, type Extent } from '../../ui/plot/steady-range';
import { showsControl, type LabProps } from '../lab';
import { momentsOf, spanOf, WallClock } from './clock';

export type Props = LabProps<FreshnessJson, FreshnessTrace>;

/** What the lab's panels share: the node that is picked, the arrival that is followed, and the clock. */
export class Scene {
  #props!: () => Props;
  #steadySpan = steadyRange();
  #steadyLag = steadyRange();

  pickedId = $state<string>();
  /** The node under the mouse. It has the "why?" card until the mouse leaves. */
  #pointedId = $state<string>();
  /** Left unset, the lab follows the arrival at which a result is stalest. */
  pickedArrivalMs = $state<number>();
  /** Set during a drag, so that the axis does not move under the pointer. */
  frozenSpan = $state.raw<Extent>();

  readonly bench = $derived(this.#props().bench);
  readonly view = $derived(this.#props().view);
  readonly trace = $derived(this.bench.trace);
  readonly nodes = $derived(this.trace.nodes);
  readonly gridCount = $derived(this.nodes.filter(({ grid }) => grid).length);
  readonly locked = $derived(Boolean(this.view.locked));

  readonly selected = $derived.by(() => {
    const place = this.nodes.findIndex(({ id }) => id === this.pickedId);
    return place < 0 ? this.nodes.length - 1 : place;
  });

  readonly explained = $derived.by(() => {
    const place = this.nodes.findIndex(({ id }) => id === this.#pointedId);
    return place < 0 ? this.selected : place;
  });

  readonly followed = $derived.by(() => {
    const { pickedArrivalMs, trace } = this;
    if (pickedArrivalMs === undefined) return stalestArrival(trace);
    return leastIndex(trace.arrivalsMs, (atMs) => Math.abs(atMs - pickedArrivalMs))!;
  });

  readonly followedMs = $derived(this.trace.arrivalsMs[this.followed]);
  readonly hops = $derived(this.trace.journeys.of(this.followedMs));
  readonly slowest = $derived(slowHop(this.trace, this.hops));
  readonly span = $derived(
    this.frozenSpan ?? this.#steadySpan(spanOf(this.trace, this.followedMs), this.bench.start),
  );
  readonly worstLagMs = $derived(max(this.trace.lags, (lag) => max(lag.endToEndMs))!);
  /** The lag that fills a bar. */
  readonly fullBarMs = $derived(this.#steadyLag([0, this.worstLagMs], this.bench.start)[1]);

  readonly clock = new WallClock(
    () => this.span,
    () => momentsOf(this.trace, this.followedMs, this.span),
  );
  readonly nowMs = $derived(this.clock.timeAt(this.clock.position));

  constructor(props: () => Props) {
    this.#props = props;
  }

  /** Stands where the view says. `select` is a node, or a node and an arrival, as in `paid@50s`. */
  cue() {
    const { select = '', locked, position = locked ? 0 : 'end' } = this.view;
    const [, id = select, at = ''] = this.nodes.some(({ id }) => id === select)
      ? []
      : (/^(.*)@(.+)$/.exec(select) ?? []);
    this.pickedId = id;
    this.#pointedId = undefined;
    this.pickedArrivalMs = readTime(at);
    this.clock.cue({ ...this.view, position });
  }

  /** A node's lag before the last edit, for drawing a ghost. */
  lagBefore(id: string, over: 'one' | 'mean' = 'one') {
    const { previous } = this.bench;
    const lag = previous?.lags[previous.nodes.findIndex((node) => node.id === id)];
    const arrival = previous?.arrivalsMs.indexOf(this.followedMs) ?? -1;
    if (!lag || arrival < 0) return undefined;
    return over === 'one' ? lagAt(lag, arrival) : meanLag(lag);
  }

  pick(place: number) {
    this.pickedId = this.nodes[place].id;
    this.#pointedId = undefined;
  }

  /** The handlers of something that explains its node under the mouse. */
  pointable(place: number) {
    return onHover((over) => (this.#pointedId = over ? this.nodes[place].id : undefined));
  }

  mayEdit(place: number, field: string) {
    return showsControl(this.view, `nodes.${place}.${field}`) || showsControl(this.view, `nodes.*.${field}`);
  }

  /** A lone arrival is moved. Among several, the nearest is followed. */
  get movesArrival() {
    return this.trace.arrivalsMs.length === 1 && showsControl(this.view, 'arrivals');
  }

  follow(atMs: number) {
    if (this.movesArrival) return this.bench.set(['arrivals'], [writeDuration(atMs)]);
    this.pickedArrivalMs = atMs;
  }

  /** Sets, adds or (given nothing) removes one of a node's stalls. */
  setStall(place: number, index: number, stall?: Stall) {
    const given = stall ? [{ from: writeDuration(stall.fromMs), to: writeDuration(stall.toMs) }] : [];
    const stalls = (this.bench.json.nodes[place].stalls ?? []).toSpliced(index, 1, ...given);
    return this.bench.set(['nodes', place, 'stalls'], stalls.length > 0 ? stalls : undefined);
  }
}
