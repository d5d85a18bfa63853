import { TAIL, type Frame } from './frame';
import type { Room } from '../../../ui/plot/labels';

/** A stretch over which a watermark stands still. */
export interface Tread {
  ms: number;
  x: number;
  top: number;
  bottom: number;
  /** The first row that it passes through. */
  row: number;
}

/** `msInRow` is asked for rows 0 to `position`; the last of them is the tail. */
export function treadsOf({ across, y }: Frame, position: number, msInRow: (row: number) => number): Tread[] {
  const treads: Tread[] = [];
  for (let row = 0; position && row <= position; row++) {
    const ms = msInRow(row);
    const bottom = y(row + (row < position ? 1 : TAIL));
    if (ms === treads.at(-1)?.ms) treads.at(-1)!.bottom = bottom;
    else if (ms > -Infinity) treads.push({ ms, x: across(ms), top: y(row), bottom, row });
  }
  return treads;
}

/** The part of a staircase between two heights. It comes in from the left edge. */
export function stairsPath(treads: Tread[], left: number, fromY = -Infinity, toY = Infinity): string {
  const within = treads.filter(({ top, bottom }) => bottom >= fromY && top < toY);
  if (!within.length) return '';
  const [{ x, top }] = within;
  const start = top >= fromY ? `M${left} ${top}` : `M${x} ${fromY}`;
  return start + within.map((tread) => `H${tread.x}V${Math.min(tread.bottom, toY)}`).join('');
}

export function keepOff(room: Room, treads: Tread[], left: number) {
  treads.forEach(({ x, top, bottom }, index) => {
    const fromX = treads[index - 1]?.x ?? left;
    room.avoid({ x: fromX, y: top - 1, width: x - fromX, height: 2 });
    room.avoid({ x: x - 2, y: top, width: 4, height: bottom - top });
  });
}
