import { clamp } from '../../../ui/plot/scale';
import type { Desk } from '../desk.svelte';
import type { Focus } from '../event-desk.svelte';
import { add, draft, move, remove, reorder, shift, timeOf } from '../editing';
import type { Frame } from './frame';
import { xOfStep } from './marks';
import { roundDuration } from '../../../ui/plot/time-ticks';

const SLOP = 4;
const HOURS_MS = 6 * 3_600_000;

interface Press {
  x: number;
  y: number;
  /** The step being dragged, or −1, and the time that it had. */
  step: number;
  timeMs: number;
  target?: Focus;
}

/** Turns the pointer and the keys on a plot into picks and edits. */
export class Hands {
  press = $state.raw<Press>();
  overMark = $state(false);
  #moved = false;

  constructor(
    private readonly surface: Element,
    private readonly desk: () => Desk,
    private readonly frame: () => Frame,
    /** What a click on no mark does: add an event, or pick the window under it. Nothing, in another engine's run. */
    private readonly blank: () => 'adds' | 'picks' | undefined,
  ) {}

  get dragging() {
    return (this.press?.step ?? -1) >= 0;
  }

  readonly handlers = {
    onpointerdown: (event: PointerEvent) => {
      if (event.button || !event.isPrimary) return;
      const desk = this.desk();
      const { x, y, target } = this.#read(event);
      const { y: row } = this.frame();
      const step =
        target?.type === 'step' && desk.canEdit(target.index) && row(1) - row(0) > 3 ? target.index : -1;
      this.press = { x, y, step, timeMs: step < 0 ? 0 : timeOf(desk.trace, step), target };
      this.#moved = false;
      if (step < 0) return;
      desk.playhead.playing = false;
      desk.pick(target!);
      // A press that is being caught up with may be long over, and its pointer gone.
      if (event.currentTarget) this.surface.setPointerCapture(event.pointerId);
    },
    onpointermove: (event: PointerEvent) => {
      const { x, y, target } = this.#read(event);
      const { press } = this;
      if (press) this.#moved ||= Math.hypot(x - press.x, y - press.y) > SLOP;
      if (press && this.dragging && this.#moved) this.#drag(press, x, y);
      if (press || event.pointerType === 'touch') return;
      const { hovered } = this.desk();
      this.overMark = target?.type === 'step';
      if (hovered?.type !== target?.type || hovered?.index !== target?.index) this.desk().hovered = target;
    },
    onpointerup: () => {
      const { press } = this;
      this.press = undefined;
      if (!press || this.#moved) return;
      const { x, y, left, right, top, bottom } = this.frame();

      if (press.target) this.desk().pick(press.target);
      else if (press.x >= left && press.x <= right && press.y >= top && press.y <= bottom)
        void this.#clickBlank(x.invert(press.x), Math.floor(y.invert(press.y)));
    },
    onpointercancel: () => (this.press = undefined),
    onpointerleave: () => (this.desk().hovered = this.press = undefined),
    onkeydown: (event: KeyboardEvent) => {
      const desk = this.desk();
      const { key, altKey, shiftKey, ctrlKey, metaKey } = event;
      const step = desk.focused('step');
      const down = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }[key];
      const across = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const times = shiftKey ? 10 : 1;
      if (ctrlKey || metaKey) return;
      if (down && altKey) reorder(desk, step, Math.sign(down));
      else if (down) desk.pick({ type: 'step', index: clamp(step + down * times, 0, desk.position - 1) });
      else if (!desk.canEdit(step) || altKey) return;
      else if (across) shift(desk, step, across * times * this.#nudgeMs());
      else if (key === 'Delete' || key === 'Backspace') remove(desk, step);
      else return;
      event.preventDefault();
    },
  };

  /** Acts on events from before these handlers were attached. */
  catchUp(events: readonly Event[]) {
    for (const event of events) this.handlers[`on${event.type}` as keyof Hands['handlers']](event as never);
  }

  async #clickBlank(timeMs: number, row: number) {
    const desk = this.desk();
    const { windows, events } = desk.trace;
    const last = Math.min(row, desk.position - 1);
    if (this.blank() === 'adds') {
      desk.problem = await add(desk, draft(desk, this.#snap(timeMs)), Math.min(row, desk.position));
    } else if (this.blank() === 'picks') {
      const index = windows.openedAt.findLastIndex(
        (step, id) =>
          step <= last &&
          windows.startMs[id] <= timeMs &&
          timeMs < windows.endMs[id] &&
          (desk.key ?? events.keys[windows.key[id]]) === events.keys[windows.key[id]],
      );
      if (index >= 0) desk.pick({ type: 'window', index });
    }
  }

  #drag(press: Press, x: number, y: number) {
    const desk = this.desk();
    const frame = this.frame();
    const byMs = frame.x.invert(clamp(x, frame.left, frame.right)) - frame.x.invert(press.x);
    const row = clamp(Math.floor(frame.y.invert(y)), 0, desk.position - 1);
    move(desk, press.step, press.timeMs + this.#snap(byMs), row);
    if (desk.focused('step') !== press.step) this.press = { ...press, step: desk.focused('step') };
  }

  #spanMs() {
    const [startMs, endMs] = this.frame().x.domain;
    return endMs - startMs;
  }

  #grainMs() {
    return Math.max(this.#spanMs() > 15_000 ? 1000 : 1, roundDuration(this.#spanMs() / 600));
  }

  #nudgeMs() {
    return this.#spanMs() > HOURS_MS ? this.#grainMs() : 1000;
  }

  #snap(ms: number) {
    return Math.round(ms / this.#grainMs()) * this.#grainMs();
  }

  /** The pointer's place, and what it is on: the nearest mark within reach, or else a tag or a bracket. */
  #read(event: PointerEvent): { x: number; y: number; target?: Focus } {
    const { trace, position } = this.desk();
    const frame = this.frame();
    const box = this.surface.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    let reach = (event.pointerType === 'touch' ? 22 : 14) * frame.unit;
    let nearest = -1;
    const last = Math.min(position, frame.y.invert(y + reach));
    for (let step = Math.max(0, Math.floor(frame.y.invert(y - reach))); step < last; step++) {
      const away = Math.hypot(xOfStep(trace, frame, step) - x, frame.y(step + 0.5) - y);
      if (away < reach) [nearest, reach] = [step, away];
    }
    if (nearest >= 0) return { x, y, target: { type: 'step', index: nearest } };
    if (!this.blank()) return { x, y };
    const { row, window } =
      (event.target as Element).closest<SVGElement>('[data-row], [data-window]')?.dataset ?? {};
    const index = row ?? window;
    return { x, y, target: index ? { type: row ? 'row' : 'window', index: Number(index) } : undefined };
  }
}
