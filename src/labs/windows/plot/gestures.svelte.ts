import { clamp } from '../../../ui/plot/scale';
import type { WindowsLab } from '../state.svelte';
import type { Focus } from '../../events/event-lab.svelte';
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
export class Gestures {
  press = $state.raw<Press>();
  overMark = $state(false);
  #moved = false;
  #onBlank = false;

  constructor(
    private readonly lab: () => WindowsLab,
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
      const lab = this.lab();
      const { x, y, target } = this.#read(event);
      const { y: row } = this.frame();
      const step =
        target?.type === 'step' && lab.canEdit(target.index) && row(1) - row(0) > 3 ? target.index : -1;
      this.press = { x, y, step, timeMs: step < 0 ? 0 : lab.timeOf(step), target };
      this.#moved = false;
      if (step < 0) return;
      lab.playhead.playing = false;
      lab.select(target!);
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onpointermove: (event: PointerEvent) => {
      const { x, y, target } = this.#read(event);
      const { press } = this;
      if (press) this.#moved ||= Math.hypot(x - press.x, y - press.y) > SLOP;
      if (press && this.dragging && this.#moved) this.#drag(press, x, y);
      if (press || event.pointerType === 'touch') return;
      this.overMark = target?.type === 'step';
      this.lab().point(target);
    },
    onpointerup: () => {
      const { press } = this;
      this.press = undefined;
      if (press?.target && !this.#moved) this.lab().select(press.target);
      this.#onBlank = !!press && !press.target && !this.#moved;
    },
    onclick: (event: MouseEvent) => {
      const { x, y, left, right, top, bottom } = this.frame();
      const at = this.#placeOf(event);
      const inside = at.x >= left && at.x <= right && at.y >= top && at.y <= bottom;
      // The second click of a double click adds nothing.
      if (this.#onBlank && inside && event.detail < 2)
        void this.#clickBlank(x.invert(at.x), Math.floor(y.invert(at.y)));
    },
    onpointercancel: () => (this.press = undefined),
    onpointerleave: () => (this.lab().pointed = this.press = undefined),
    onkeydown: (event: KeyboardEvent) =>
      this.lab().onkey(event, this.#spanMs() > HOURS_MS ? this.#grainMs() : 1000),
  };

  async #clickBlank(timeMs: number, row: number) {
    const lab = this.lab();
    const { windows, events } = lab.trace;
    const last = Math.min(row, lab.position - 1);
    if (this.blank() === 'adds') {
      lab.problem = await lab.add(lab.draft(this.#snap(timeMs)), Math.min(row, lab.position));
    } else if (this.blank() === 'picks') {
      const index = windows.openedAt.findLastIndex(
        (step, id) =>
          step <= last &&
          windows.startMs[id] <= timeMs &&
          timeMs < windows.endMs[id] &&
          (lab.key ?? events.keys[windows.key[id]]) === events.keys[windows.key[id]],
      );
      if (index >= 0) lab.select({ type: 'window', index });
    }
  }

  #drag(press: Press, x: number, y: number) {
    const lab = this.lab();
    const frame = this.frame();
    const byMs = frame.x.invert(clamp(x, frame.left, frame.right)) - frame.x.invert(press.x);
    const row = clamp(Math.floor(frame.y.invert(y)), 0, lab.position - 1);
    lab.move(press.step, press.timeMs + this.#snap(byMs), row);
    if (lab.focused('step') !== press.step) this.press = { ...press, step: lab.focused('step') };
  }

  #spanMs() {
    const [startMs, endMs] = this.frame().x.domain;
    return endMs - startMs;
  }

  #grainMs() {
    return Math.max(this.#spanMs() > 15_000 ? 1000 : 1, roundDuration(this.#spanMs() / 600));
  }

  #snap(ms: number) {
    return Math.round(ms / this.#grainMs()) * this.#grainMs();
  }

  #placeOf({ currentTarget, clientX, clientY }: MouseEvent) {
    const box = (currentTarget as Element).getBoundingClientRect();
    return { x: clientX - box.left, y: clientY - box.top };
  }

  /** The pointer's place, and what it is on: the nearest mark within reach, or else a tag or a bracket. */
  #read(event: PointerEvent): { x: number; y: number; target?: Focus } {
    const { trace, position } = this.lab();
    const frame = this.frame();
    const { x, y } = this.#placeOf(event);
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
