import type { Tone } from '../../../core/why';
import { latenessOf } from '../../../core/windows/engines';
import { windowsAt } from '../../../core/windows/position';
import { NONE, Verdict, type Trace } from '../../../core/windows/trace';
import { glyphs } from '../../../ui/plot/glyphs';
import { watermarkInRow } from '../plot/bands';
import { TAIL, type Frame } from '../plot/frame';

export interface Subject {
  trace: Trace;
  position: number;
  frame: Frame;
  key: number;
  /** Colours by token. */
  palette: Record<string, string>;
}

type Context = CanvasRenderingContext2D;

/** In painting order: what went wrong lies on top. */
const LAYERS: [verdict: number, tone: Tone][] = [
  [Verdict.between, 'plain'],
  [Verdict.onTime, 'on-time'],
  [Verdict.late, 'late'],
  [Verdict.dropped, 'dropped'],
];
const MOST_GLYPHS = 400;

const stepsInView = ({ frame: { y }, position }: Subject) => [
  Math.max(0, Math.floor(y.domain[0])),
  Math.min(position, Math.ceil(y.domain[1])),
];

/** For each column of pixels: when its first window opened, when that ended, and when its last closed. */
function columnsOf({ trace, position, frame, key }: Subject) {
  const { startMs, endMs, openedAt, firedAt, closedAt, mergedInto, key: keyOf } = trace.windows;
  const [fromMs, toMs] = frame.x.domain;
  const count = Math.ceil(frame.right - frame.left);
  const perMs = count / (toMs - fromMs);
  const opened = new Float64Array(count).fill(Infinity);
  const fired = opened.slice();
  const closed = new Float64Array(count);
  // The latest window painted from each column. Other keys' copies of it add nothing.
  const latest = new Int32Array(count).fill(NONE);
  const never = position + TAIL;
  for (let id = 0, total = windowsAt(trace, position); id < total; id++) {
    if (endMs[id] <= fromMs || startMs[id] >= toMs || (key !== NONE && keyOf[id] !== key)) continue;
    const first = Math.max(0, Math.floor((startMs[id] - fromMs) * perMs));
    const twin = latest[first];
    if (twin !== NONE && endMs[twin] === endMs[id] && closedAt[twin] === closedAt[id]) continue;
    latest[first] = id;
    const last = Math.min(count, Math.max(first + 1, Math.floor((endMs[id] - fromMs) * perMs)));
    const end = firedAt[id] === NONE ? never : Math.min(never, firedAt[id] + 1);
    const close = closedAt[id] === NONE ? never : Math.min(never, closedAt[id] + +(mergedInto[id] === NONE));
    const open = openedAt[id];
    for (let column = first; column < last; column++) {
      if (open < opened[column]) opened[column] = open;
      if (end < fired[column]) fired[column] = end;
      if (close > closed[column]) closed[column] = close;
    }
  }
  return { opened, fired, closed };
}

export function paintBands(context: Context, subject: Subject) {
  const { frame, position, palette, trace } = subject;
  const { opened, fired, closed } = columnsOf(subject);
  const down = (row: number) => Math.round(Math.min(frame.bottom, Math.max(frame.top, frame.y(row))));
  const lingers = latenessOf(trace.settings) > 0;
  for (let column = 0, next = 1; column < opened.length; column = next++) {
    const [open, end, close] = [opened[column], fired[column], closed[column]];
    while (opened[next] === open && fired[next] === end && closed[next] === close) next++;
    if (open === Infinity) continue;
    const edges = [open, lingers ? Math.max(open, Math.min(end, close)) : close, close, position + TAIL].map(
      down,
    );
    const width = next - column;
    ['on-time-wash', 'late-wash', 'closed-wash'].forEach((token, index) => {
      if (edges[index + 1] === edges[index]) return;
      context.fillStyle = palette[token];
      context.fillRect(
        frame.left + column,
        edges[index],
        width - +(width > 12),
        edges[index + 1] - edges[index],
      );
    });
  }
}

/** A watermark only rises, so one sample for each row of pixels draws it truly. */
export function paintStairs(context: Context, subject: Subject, msInRow?: (row: number) => number) {
  const { trace, position, frame, palette } = subject;
  const [first, last] = stepsInView(subject);
  const stride = Math.max(
    1,
    Math.floor((frame.y.domain[1] - frame.y.domain[0]) / (frame.bottom - frame.top)),
  );
  const across = (ms: number) => Math.min(frame.right + 9, Math.max(frame.left - 9, frame.x(ms)));
  context.beginPath();
  for (let row = first; row <= last; row += stride) {
    const x = across(msInRow ? msInRow(row) : watermarkInRow(trace, position, row));
    context.lineTo(x, frame.y(row));
    if (stride === 1) context.lineTo(x, frame.y(Math.min(row + 1, position + TAIL)));
  }
  context.strokeStyle = palette.watermark;
  context.lineWidth = (msInRow ? 1 : 2) * frame.unit;
  context.lineJoin = 'bevel';
  context.stroke();
}

/** Events are sorted into cells of a few pixels, so that painting costs what the screen holds and no more. */
export function paintEvents(context: Context, subject: Subject, judged: boolean) {
  const { trace, frame, key, palette } = subject;
  const { timeMs, verdict, events } = trace;
  const { left, top, unit } = frame;
  const [first, last] = stepsInView(subject);
  const cell = Math.round(2 * unit);
  const [columns, rows] = [Math.ceil((frame.right - left) / cell), Math.ceil((frame.bottom - top) / cell)];
  const [[fromMs, toMs], [fromRow, toRow]] = [frame.x.domain, frame.y.domain];
  const perMs = (frame.right - left) / cell / (toMs - fromMs);
  const perRow = (frame.bottom - top) / cell / (toRow - fromRow);
  const seen = new Uint8Array(columns * rows);
  const shown: number[][] = [[], [], [], [], []];
  for (let step = first; step < last; step++) {
    const column = (timeMs[step] - fromMs) * perMs;
    const row = (step + 0.5 - fromRow) * perRow;
    if (column < 0 || column >= columns || row < 0 || row >= rows || !verdict[step]) continue;
    if (key !== NONE && events.key[step] !== key) continue;
    const code = judged ? verdict[step] : Verdict.onTime;
    const at = (row | 0) * columns + (column | 0);
    if (seen[at] & (1 << code)) continue;
    seen[at] |= 1 << code;
    shown[code].push(step);
  }

  const size = unit * Math.min(0.9, Math.max(0.28, (perRow * cell) / (20 * unit)));
  for (const [code, tone] of LAYERS) {
    context.fillStyle = palette[tone === 'plain' ? 'ink' : tone];
    const glyph =
      shown[code].length <= MOST_GLYPHS &&
      (code !== Verdict.onTime || perRow > 0.2) &&
      new Path2D(glyphs[tone]);
    const scale = code === Verdict.onTime ? size : Math.max(size, 0.36 * unit);
    for (const step of shown[code]) {
      const [x, y] = [frame.x(timeMs[step]), frame.y(step + 0.5)];
      if (glyph) {
        context.save();
        context.transform(scale, 0, 0, scale, x, y);
        context.fill(glyph);
        context.restore();
      } else context.fillRect(Math.round(x - cell / 2), Math.round(y - cell / 2), cell, cell);
    }
  }
}
