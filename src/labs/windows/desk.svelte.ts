import type { Why } from '../../core/why';
import { stepOf } from '../../core/windows/events';
import { rowsAt, windowsAt } from '../../core/windows/counts';
import type { WindowsJson } from '../../core/windows/scenario';
import type { Trace } from '../../core/windows/trace';

import { Playhead } from '../../ui/transport/playhead.svelte';
import { showsControl, type LabProps } from '../lab';

import type { Feed } from './topic/feed.svelte';

/** What the "why?" card explains. A record is one of the topic's that has no event time. */
export interface Focus {
  type: 'step' | 'window' | 'row' | 'record';
  index: number;
  why?: Why;
}

/** A seeded stream up to this long is written out event by event when one of its events is edited. */
export const MOST_WRITTEN_OUT = 10_000;

/** What every part of the lab shares: the run, the place in it, and the focus. */
export class Desk {
  readonly playhead = new Playhead({
    // Events on a topic are drawn only once they have been read back.
    length: () => (this.view.topic && !this.feed ? 0 : this.trace.steps),
    rate: () => Math.max(0.8, this.trace.steps / 20),
    stride: () => Math.ceil(this.trace.steps / 1000),
  });
  feed = $state.raw<Feed>();
  hovered = $state.raw<Focus>();
  /** The only key whose windows are drawn. */
  key = $state<string>();
  /** Why the last edit of an event was refused. */
  problem = $state<string>();
  #picked = $state.raw<Focus & { position: number }>();
  readonly #props: () => LabProps<WindowsJson, Trace>;

  constructor(props: () => LabProps<WindowsJson, Trace>) {
    this.#props = props;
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
  get editable() {
    return showsControl(this.view, 'events');
  }

  /** What is under the pointer, else what was picked at this position, else the latest arrival. */
  readonly focus: Focus | undefined = $derived.by(() => {
    const { trace, position } = this;
    const counts = {
      step: position,
      window: windowsAt(trace, position),
      row: rowsAt(trace, position),
      record: this.feed?.entries.length ?? 0,
    };
    const picked = this.#picked?.position === position ? this.#picked : undefined;
    return [this.hovered, picked, this.#cued(), { type: 'step', index: position - 1 } as const].find(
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

  canEdit(step: number): boolean {
    const generated = this.trace.settings.stream?.count ?? 0;
    if (!this.editable) return showsControl(this.view, `events[${step}].time`);
    return step >= 0 && (step >= generated || generated <= MOST_WRITTEN_OUT);
  }

  #cued(): Focus | undefined {
    const { select } = this.view;
    if (select === undefined) return undefined;
    const [, type, place] = /^(window|row):(\d+)$/.exec(select) ?? [];
    return type
      ? { type: type as Focus['type'], index: Number(place) }
      : { type: 'step', index: stepOf(this.trace.events, select) };
  }
}
