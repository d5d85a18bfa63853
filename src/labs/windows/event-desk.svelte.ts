import type { ScenarioJson } from '../../core/kind';
import type { Why } from '../../core/why';
import type { Playhead } from '../../ui/transport/playhead.svelte';
import type { LabProps } from '../lab';

/** What the "why?" card explains. A record is one of the topic's that has no event time. */
export interface Focus {
  type: 'step' | 'window' | 'row' | 'record';
  index: number;
  why?: Why;
}

/** What every part of a lab of events shares: the run, the place in it, and the focus. */
export abstract class EventDesk<Json extends ScenarioJson, Trace, Feed> {
  abstract readonly playhead: Playhead;
  feed = $state.raw<Feed>();
  hovered = $state.raw<Focus>();
  /** Why the last edit of an event was refused. */
  problem = $state<string>();
  #picked = $state.raw<Focus & { position: number }>();
  readonly #props: () => LabProps<Json, Trace>;

  constructor(props: () => LabProps<Json, Trace>) {
    this.#props = props;
  }

  /** How many of each thing there are at this position. */
  protected abstract counts(): Record<Focus['type'], number>;
  /** What a lesson's `select` names. */
  protected abstract named(select: string): Focus;

  /** A focus that follows the position for as long as nothing else is picked. */
  protected followed(): Focus | undefined {
    return undefined;
  }

  get bench() {
    return this.#props().bench;
  }
  get view() {
    return this.#props().view;
  }
  get trace(): Trace {
    return this.bench.trace;
  }
  get position(): number {
    return this.playhead.position;
  }

  /** What is under the pointer, else what was picked at this position, else the latest arrival. */
  readonly focus: Focus | undefined = $derived.by(() => {
    const { position, view } = this;
    const counts = this.counts();
    const picked = this.#picked?.position === position ? this.#picked : undefined;
    const cued = view.select === undefined ? undefined : this.named(view.select);
    return [this.hovered, picked, this.followed(), cued, { type: 'step', index: position - 1 } as const].find(
      (focus) => focus && focus.index >= 0 && focus.index < counts[focus.type],
    );
  });

  focused(type: Focus['type']): number {
    return this.focus?.type === type ? this.focus.index : -1;
  }

  pick(focus: Focus) {
    if (focus.type === 'step' && focus.index >= this.position) this.playhead.seek(focus.index + 1);
    this.hovered = undefined;
    this.#picked = { ...focus, position: this.position };
  }

  cue() {
    this.playhead.cue(this.view);
    this.#picked = this.hovered = this.problem = undefined;
  }
}
