import { rowsAt, stepOf, windowsAt, type Trace } from '../../core/streaming';
import type { WindowsJson } from '../../core/windows/scenario/schema';
import { owedAt } from '../../core/windows/why/no-row';
import { Playhead } from '../../ui/transport/playhead.svelte';
import { showsControl } from '../lab';
import { EventDesk, type Focus } from './event-desk.svelte';
import type { Feed } from './topic/feed.svelte';

/** A seeded stream up to this long is written out event by event when one of its events is edited. */
export const MOST_WRITTEN_OUT = 10_000;

export class Desk extends EventDesk<WindowsJson, Trace, Feed> {
  readonly playhead = new Playhead({
    // Events on a topic are drawn only once they have been read back.
    length: () => (this.view.topic && !this.feed ? 0 : this.trace.steps),
    rate: () => Math.max(0.8, this.trace.steps / 20),
    stride: () => Math.ceil(this.trace.steps / 1000),
  });
  /** The only key whose windows are drawn. */
  key = $state<string>();

  #askedForRow = $state(false);
  /** While the "why?" card says why there is no row: the windows that owe one. */
  readonly owed = $derived(
    this.#askedForRow && !this.view.locked ? owedAt(this.trace, this.position) : undefined,
  );

  toggleNoRow() {
    const asked = !this.#askedForRow;
    this.pick({ type: 'step', index: -1 });
    this.#askedForRow = asked;
  }

  override pick(focus: Focus) {
    this.#askedForRow = false;
    super.pick(focus);
  }

  override cue() {
    this.#askedForRow = false;
    super.cue();
  }

  protected override followed(): Focus | undefined {
    return this.owed?.[0] && { type: 'window', index: this.owed[0].id };
  }

  get editable() {
    return showsControl(this.view, 'events');
  }

  canEdit(step: number): boolean {
    const generated = this.trace.settings.stream?.count ?? 0;
    if (!this.editable) return showsControl(this.view, `events[${step}].time`);
    return step >= 0 && (step >= generated || generated <= MOST_WRITTEN_OUT);
  }

  protected counts() {
    const { trace, position } = this;
    return {
      step: position,
      window: windowsAt(trace, position),
      row: rowsAt(trace, position),
      record: this.feed?.entries.length ?? 0,
    };
  }

  protected named(select: string): Focus {
    const [, type, place] = /^(window|row):(\d+)$/.exec(select) ?? [];
    return type
      ? { type: type as Focus['type'], index: Number(place) }
      : { type: 'step', index: stepOf(this.trace.events, select) };
  }
}
