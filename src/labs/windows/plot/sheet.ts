import type { Tone } from '../../../core/why';
import type { Trace } from '../../../core/streaming';
import type { Frame } from './frame';
import { Room, textWidth } from '../../../ui/plot/labels';
import type { Tread } from './stairs';

/** Words on the plot. `step` is the arrival that brought them. */
export interface Note {
  text: string;
  x: number;
  y: number;
  tone: Tone;
  step?: number;
}

/** One drawing in the making: what its parts draw from, and the room that they share. */
export class Sheet {
  readonly room: Room;
  readonly notes: Note[] = [];

  constructor(
    readonly trace: Trace,
    readonly position: number,
    readonly frame: Frame,
  ) {
    const { left, right, top, bottom } = frame;
    this.room = new Room({ x: left, y: top, width: right - left, height: bottom - top + 2 });
  }

  /** Writes the first of the texts that fits at one of the places for its width. */
  note(texts: string[], tone: Tone, places: (width: number) => number[][], step?: number, room = this.room) {
    const { unit } = this.frame;
    return texts.some((text) => {
      const width = textWidth(text, 12 * unit);
      const box = room.find(width, 15 * unit, places(width));
      return box && this.notes.push({ text, x: box.x + width / 2, y: box.y + 11.5 * unit, tone, step });
    });
  }

  /** Writes beside one tread of a staircase. */
  noteBeside({ x, top, bottom, row }: Tread, texts: string[], tone: Tone) {
    const { unit } = this.frame;
    const heights: number[] = [];
    const [from, to] = [Math.min(top, bottom), Math.max(top, bottom)];
    for (let y = from + Math.min(28 * unit, (to - from) / 2); y < to; y += 8 * unit) heights.push(y);
    const places = (width: number) =>
      [x + 8 * unit, x + 30 * unit, x - 8 * unit - width].flatMap((left) => heights.map((y) => [left, y]));
    return this.note(texts, tone, places, row - 1);
  }
}
