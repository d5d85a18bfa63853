import { pairsAt } from '../../core/join/position';
import { SIDES, type JoinEventJson, type JoinJson } from '../../core/join/scenario';
import type { JoinTrace } from '../../core/join/trace';
import { whyEvent, whyNoPair, whyPair, whyWatermark } from '../../core/join/why';
import { isEvent, stepOf } from '../../core/streaming';
import type { WindowsJson } from '../../core/windows/scenario/schema';
import { refusalText } from '../../ui/controls/refusal';
import { Playhead } from '../../ui/transport/playhead.svelte';
import { showsControl } from '../lab';
import { reordered, withField, withStep, withoutStep } from '../windows/edits';
import { EventDesk, type Focus } from '../windows/event-desk.svelte';
import { writeTime } from '../windows/steps';
import type { TopicFeed } from './topics.svelte';

/** In this lab a `row` is a pair, and the two `window`s are the join's watermark and the pairs that are missing. */
export const WATERMARK: Focus = { type: 'window', index: 0 };
export const NO_PAIR: Focus = { type: 'window', index: 1 };

export class Desk extends EventDesk<JoinJson, JoinTrace, TopicFeed> {
  readonly playhead = new Playhead({
    length: () => (this.view.topic && !this.feed ? 0 : this.trace.steps),
    rate: () => Math.max(0.8, this.trace.steps / 40),
  });

  get editable() {
    return showsControl(this.view, 'events') && this.bench.progress === undefined;
  }

  get why() {
    const { focus, trace, position } = this;
    if (focus?.type === 'step') return whyEvent(trace, focus.index, position);
    if (focus?.type === 'row') return whyPair(trace, focus.index);
    return focus && (focus.index === NO_PAIR.index ? whyNoPair : whyWatermark)(trace, position);
  }

  canEdit(step: number) {
    return this.editable && step >= 0 && step < this.playhead.limit && isEvent(this.trace.events, step);
  }

  move(step: number, timeMs: number, side = this.trace.side[step]) {
    if (timeMs === this.trace.timeMs[step] && side === this.trace.side[step]) return undefined;
    const moved = (json: WindowsJson) =>
      withField(withField(json, step, 'time', writeTime(timeMs)), step, 'side', SIDES[side]);
    return this.canEdit(step) ? this.#edit(moved, step, 'move') : undefined;
  }

  reorder(step: number, by: number) {
    if (this.canEdit(step) && this.canEdit(step + by))
      this.#edit((json) => reordered(json, step, step + by), step + by);
  }

  remove(step: number) {
    if (this.canEdit(step)) this.#edit((json) => withoutStep(json, step), Math.max(0, step - 1));
  }

  /** Sends an event to its topic if there is one, or else makes it the next arrival. Gives the refusal, if any. */
  async add(fields: Omit<JoinEventJson, 'side'>) {
    let number = this.trace.steps + 1;
    while (stepOf(this.trace.events, `e${number}`) >= 0) number++;
    const event = { id: `e${number}`, ...fields };
    if (!this.feed) return this.#edit((json) => withStep(json, event, this.position), event.id);
    this.playhead.seek(Infinity);
    return (this.problem = await this.feed.send([event]));
  }

  /** The windows lab's edits touch only `events`, which a join lists in the same way. */
  #edit(change: (json: WindowsJson) => WindowsJson, then: number | string, gesture?: string) {
    const json = change(this.bench.json as unknown as WindowsJson) as unknown as JoinJson;
    this.problem = refusalText(this.bench.edit(json, gesture));
    if (!this.problem)
      this.pick({ type: 'step', index: typeof then === 'number' ? then : stepOf(this.trace.events, then) });
    return this.problem;
  }

  protected counts() {
    return { step: this.position, row: pairsAt(this.trace, this.position), window: 2, record: 0 };
  }

  protected named(select: string): Focus {
    if (select === 'watermark') return WATERMARK;
    if (select === 'no-pair') return NO_PAIR;
    const [, pair] = /^pair:(\d+)$/.exec(select) ?? [];
    return pair
      ? { type: 'row', index: Number(pair) }
      : { type: 'step', index: stepOf(this.trace.events, select) };
  }
}
