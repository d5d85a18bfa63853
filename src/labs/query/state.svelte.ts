import { sideName } from '../../core/join/scenario';
import { momentsOf, type Moment } from '../../core/query/moments';
import type { QueryJson, QueryScenario } from '../../core/query/scenario';
import type { QueryTrace } from '../../core/query/trace';
import { whyMoment } from '../../core/query/why';
import { Playhead } from '../../ui/transport/playhead.svelte';
import { StreamLab } from '../events/stream-lab.svelte';

const NAMES: Record<Moment['what'], string> = {
  sent: 'sent',
  ready: 'fires',
  revised: 'revised',
  served: 'served',
  'gave-up': 'gives up',
  landed: 'reply',
};

/** The transport steps through the moments of one request. */
export class QueryLab extends StreamLab<QueryJson, QueryScenario, QueryTrace> {
  readonly #moments = $derived(momentsOf(this.trace));
  readonly playhead = new Playhead({ length: () => this.#moments.length, rate: () => 0.8 });
  readonly done = $derived(this.#moments.slice(0, this.playhead.position));
  readonly ended = $derived(this.done.length === this.#moments.length);

  /** At the end the card explains what the caller got, unless another moment is picked. */
  readonly why = $derived.by(() => {
    const wanted = this.picked ?? 'landed';
    const moment = this.done.findLast(({ what }) => !this.ended || what === wanted);
    return moment && whyMoment(this.trace, moment);
  });

  get events() {
    return this.trace.store.windowed.events;
  }

  get sides() {
    const { joined } = this.trace.store;
    return joined && [0, 1].map((side) => sideName(joined.settings, side));
  }

  nameOf(position: number) {
    return position ? NAMES[this.#moments[position - 1].what] : 'start';
  }

  /** A new event has the key that the request asks about. */
  override draft(timeMs: number) {
    return { ...super.draft(timeMs), key: this.trace.store.key };
  }
}
