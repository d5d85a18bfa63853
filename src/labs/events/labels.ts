import { textWidth, type Room } from '../../ui/plot/labels';

/**
 * Finds room for the first of the texts that keeps off the watermarks. If none can, the first that fits at all
 * stands on a plate in front of them. `places` gives left edges and middle heights for a width.
 */
export function placeLabel(room: Room, texts: string[], size: number, places: (width: number) => number[][]) {
  for (const lines of ['avoid', 'cover'] as const)
    for (const text of texts) {
      const width = textWidth(text, size);
      const box = room.find(width, 1.15 * size, places(width), lines);
      if (box) return { text, box, plate: lines === 'cover' };
    }
  return undefined;
}

export type Label = NonNullable<ReturnType<typeof placeLabel>>;

/** What follows the name in an event's label. */
export const detailOf = ({ text }: Label, name: string) => text.slice(name.length);
