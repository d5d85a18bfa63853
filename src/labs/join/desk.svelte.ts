import { pairsAt } from '../../core/join/position';
import { SIDES, type JoinEventJson, type JoinJson } from '../../core/join/scenario';
import type { JoinTrace } from '../../core/join/trace';
import { whyEvent, whyPair, whyWatermark } from '../../core/join/why';
import { isEvent, stepOf } from '../../core/windows/events';
import type { WindowsJson } from '../../core/windows/scenario';
import { refusalText } from '../../ui/controls/refusal';
import { Playhead } from '../../ui/transport/playhead.svelte';
import { showsControl, type LabProps } from '../lab';
import type { Focus } from '../windows/desk.svelte';
import { reordered, withField, withStep, withoutStep } from '../windows/edits';
import { writeTime } from '../windows/steps';
import type { TopicFeed } from './topics.svelte';

/** In this lab a `row` is a pair, and the one `window` is the join's watermark. */
export const WATERMARK: Focus = { type: 'window', index: 0 };

/** What every part of the lab shares: the run, the place in it, the focus, and edits of events. */
export class Desk {
  readonly playhead = new Playhead({
    length: () => (this.view.topic && !this.feed ? 0 : this.trace.steps),
    rate: () => Math.max(0.8, this.trace.steps / 40),
  });
  feed = $state.raw<TopicFeed>();
  hovered = $state.raw<Focus>();
  /** Why the last edit of an event was refused. */
  problem = $state<string>();
  #picked = $state.raw<Focus & { position: number }>();

  constructor(private readonly props: () => LabProps<JoinJson, JoinTrace>) {}

  get bench() {
    return this.props().bench;
  }
  get view() {
    return this.props().view;
  }
  get trace(): JoinTrace {
    return this.bench.trace;
  }
  get position(): number {
    return this.playhead.position;
  }
  get editable() {
    return showsControl(this.view, 'events') && this.bench.progress === undefined;
  }

  readonly focus: Focus | undefined = $derived.by(() => {
    const { trace, position } = this;
    const counts = { step: position, row: pairsAt(trace, position), window: 1, record: 0 };
    const picked = this.#picked?.position === position ? this.#picked : undefined;
    return [this.hovered, picked, this.#cued(), { type: 'step', index: position - 1 } as const].find(
      (focus) => focus && focus.index >= 0 && focus.index < counts[focus.type],
    );
  });

  get why() {
    const { focus, trace, position } = this;
    if (focus?.type === 'step') return whyEvent(trace, focus.index, position);
    return focus && (focus.type === 'row' ? whyPair(trace, focus.index) : whyWatermark(trace, position));
  }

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

  #cued(): Focus | undefined {
    const { select } = this.view;
    if (select === undefined) return undefined;
    if (select === 'watermark') return WATERMARK;
    const [, pair] = /^pair:(\d+)$/.exec(select) ?? [];
    return pair
      ? { type: 'row', index: Number(pair) }
      : { type: 'step', index: stepOf(this.trace.events, select) };
  }
}
