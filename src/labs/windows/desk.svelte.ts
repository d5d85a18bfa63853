import type { Why } from '../../core/why';
import { Step, idOf, isEvent, stepOf } from '../../core/windows/events';
import { rowsAt, windowsAt } from '../../core/windows/position';
import type { EventJson, StepJson, WindowsJson } from '../../core/windows/scenario';
import type { Trace } from '../../core/windows/trace';
import { refusalText } from '../../ui/controls/refusal';
import { Playhead } from '../../ui/transport/playhead.svelte';
import { showsControl, type LabProps } from '../lab';
import { MOST_WRITTEN_OUT, reordered, withField, withStep, withoutStep, writeTime } from './edits';
import type { Feed } from './topic/feed.svelte';

/** What the "why?" card explains. A record is one of the topic's that has no event time. */
export interface Focus {
  type: 'step' | 'window' | 'row' | 'record';
  index: number;
  why?: Why;
}

const SPARE_NAMES = ['tea', 'jam', 'soup', 'figs', 'oats', 'salt', 'kale', 'nuts'];

/** What every part of the lab shares: the run, the place in it, the focus, and the ways to edit events. */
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
    return this.editable && step >= 0 && (step >= generated || generated <= MOST_WRITTEN_OUT);
  }

  /** The time that places a step in the plot, as the scenario has it. */
  timeOf(step: number): number {
    const { events } = this.trace;
    const arrivalMs = this.#timeField(step) === 'arrival' ? events.arrivalMs?.[step] : undefined;
    return arrivalMs === undefined || Number.isNaN(arrivalMs) ? events.timeMs[step] : arrivalMs;
  }

  /** Moves a step in time, in the order of arrival, or both. */
  move(step: number, timeMs: number, to = step) {
    const field = this.#timeField(step);
    const same = timeMs === this.timeOf(step) || !field;
    if (!this.canEdit(step) || (same && to === step)) return;
    const timed = same ? this.bench.json : withField(this.bench.json, step, field, writeTime(timeMs));
    if (!this.apply(to === step ? timed : reordered(timed, step, to), 'move'))
      this.pick({ type: 'step', index: to });
  }

  reorder(step: number, by: number) {
    if (this.canEdit(step + by) && step + by < this.trace.steps)
      this.move(step, this.timeOf(step), step + by);
  }

  remove(step: number) {
    if (this.canEdit(step) && !this.apply(withoutStep(this.bench.json, step)))
      this.pick({ type: 'step', index: Math.min(step, this.position - 1) });
  }

  /** An event like the one in focus, with a name of its own. */
  draft(timeMs: number): EventJson {
    const { events, steps, settings } = this.trace;
    const like = Math.max(0, this.focused('step'));
    return {
      id: this.freeId(SPARE_NAMES.find((name) => stepOf(events, name) < 0) ?? `e${steps}`),
      key: this.key ?? events.keys[events.key[like]] ?? 'till',
      time: writeTime(timeMs),
      ...(settings.partitions > 1 && { partition: events.partition?.[like] ?? 0 }),
      ...(settings.aggregate !== 'count' && { value: 1 }),
    };
  }

  freeId(name: string): string {
    let id = name;
    for (let copy = 2; stepOf(this.trace.events, id) >= 0; copy++) id = `${name}-${copy}`;
    return id;
  }

  /** Sends an event to the topic if there is one, or else puts it in the scenario. Gives the refusal, if any. */
  async add(step: StepJson, at?: number): Promise<string | undefined> {
    if (this.feed && 'time' in step) {
      this.playhead.seek(Infinity);
      return (this.problem = await this.feed.send([step]));
    }
    if (this.apply(withStep(this.bench.json, step, at))) return this.problem;
    const { events, steps } = this.trace;
    const index = Math.min(at ?? steps, steps - 1);
    this.pick({ type: 'step', index: idOf(events, index) === step.id ? index : index - 1 });
    return undefined;
  }

  apply(json: WindowsJson, gesture?: string) {
    return (this.problem = refusalText(this.bench.edit(json, gesture)));
  }

  #timeField(step: number) {
    const { events, settings } = this.trace;
    if (isEvent(events, step)) return settings.clock === 'event' ? 'time' : 'arrival';
    return events.what![step] === Step.marker ? 'watermark' : undefined;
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
