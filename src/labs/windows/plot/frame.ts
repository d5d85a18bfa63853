import { linear, type Scale } from '../../../ui/plot/scale';
import type { Domain } from '../../../ui/plot/time-ticks';

/** Under the last arrival there is half a row, which shows what that arrival did. */
export const TAIL = 0.5;

/** Time across and arrival order down. Step `s` fills the row from `y(s)` to `y(s + 1)`. */
export interface Frame {
  x: Scale;
  y: Scale;
  /** `x`, kept inside the plot. */
  across(ms: number): number;
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** What one pixel of the design becomes at the reader's text size. */
  unit: number;
}

/** As d3-zoom gives it: a scale, then a shift in pixels. */
export interface Zoom {
  k: number;
  x: number;
  y: number;
}

type Edges = Pick<Frame, 'left' | 'right' | 'top' | 'bottom' | 'unit'>;

export function frameOf(edges: Edges, domain: Domain, steps: number, zoom?: Zoom): Frame {
  const { left, right, top, bottom } = edges;
  const scale = (whole: Domain, range: Domain, shift = 0) => {
    const [from, to] = range.map((pixel) => linear(whole, range).invert((pixel - shift) / (zoom?.k ?? 1)));
    return linear(zoom ? [from, to] : whole, range);
  };
  const x = scale(domain, [left, right], zoom?.x);
  const y = scale([0, Math.max(3, steps) + TAIL], [top, bottom], zoom?.y);
  return { ...edges, x, y, across: (ms) => Math.min(right, Math.max(left, x(ms))) };
}
