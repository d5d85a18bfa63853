import { counted } from '../../../core/words';
import { NONE, Timing, emitOf, latenessOf, rowsAt } from '../../../core/streaming';
import { rowKind, rowLetter, rowValue, shortened, taskPrefix } from '../../events/names';
import { crossingOf } from './bands';
import { textWidth, type Box } from '../../../ui/plot/labels';
import { xOfStep } from './marks';
import type { Sheet } from './sheet';

/** An emitted row, at the place where it was emitted. */
export interface Tag extends Box {
  row: number;
  step: number;
  letter: string;
  text: string;
  /** The line back to its cause, if the tag had to stand away from it. */
  leader?: string;
}

const VERBS = {
  late: 'fires late',
  early: 'early',
  update: 'updates',
  retraction: 'retracts',
  tombstone: 'deletes',
};
const MOST_TAGS = 60;

export function tagsOf({ trace, position, frame, room }: Sheet, key: number): Tag[] {
  const { rows, windows, events, settings } = trace;
  const { unit } = frame;
  const tags: Tag[] = [];
  const count = rowsAt(trace, position);
  for (let row = Math.max(0, count - MOST_TAGS); row < count; row++) {
    const [step, id, endMs] = [rows.after[row], rows.window[row], rows.endMs[row]];
    if (key !== NONE && windows.key[id] !== key) continue;
    const fired = rows.timing[row] === Timing.onTime;
    const dueMs = endMs + (emitOf(settings) ? latenessOf(settings) : 0);
    const x = fired ? frame.across(endMs) : xOfStep(trace, frame, step);
    const y = frame.y(fired ? crossingOf(trace, step, dueMs) : step + 0.5);

    const kind = rowKind(trace, row);
    const value = rowValue(trace, row);
    const amount =
      settings.aggregate === 'count' ? counted(rows.count[row], 'event') : `${settings.aggregate} ${value}`;
    const owner =
      taskPrefix(trace, id) +
      (events.keys.length > 1 ? `${shortened(events.keys[windows.key[id]], 10)} ` : '');
    const plain =
      owner + (kind ? VERBS[kind] : fired ? 'fires' : 'emits') + (kind === 'tombstone' ? '' : `: ${amount}`);
    const closes = fired && windows.closedAt[id] === step && latenessOf(settings) > 0 && !emitOf(settings);
    const crowded = rowsAt(trace, step + 1) - rowsAt(trace, step) > 2;
    const long = crowded ? [] : closes ? [`${plain}, then closes`, plain] : [plain];
    const short = [owner + value, ''];

    function place(text: string, drops: number[]) {
      const width = 24 * unit + (text ? textWidth(text, 12 * unit) + 7 * unit : 0);
      const sides = [x - 13 * unit - width, x + 13 * unit];
      const places = drops.flatMap((dy) =>
        sides.slice(0, fired && Math.abs(dy) < 12 ? 1 : 2).map((left) => [left, y + dy * unit]),
      );
      const box = room.find(width, 24 * unit, places, fired ? 'cover' : 'prefer');
      if (!box) return false;
      const middle = box.y + 12 * unit;
      const onLine = fired && Math.abs(middle - y) < 12 * unit;
      const leader = onLine ? undefined : `M${x} ${y}V${middle}H${box.x + (box.x < x ? width : 0)}`;
      return tags.push({ ...box, row, step, letter: rowLetter(row), text, leader });
    }
    // A firing belongs on the staircase, even if only its value fits there.
    const placed = fired && [...long, short[0]].some((text) => place(text, [0, -8]));
    if (!placed) [...long, ...short].some((text) => place(text, [26, 0, 34, -26, 52]));
  }
  return tags;
}
