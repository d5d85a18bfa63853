import { ticks } from 'd3-array';

export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
  domain: readonly [number, number];
  range: readonly [number, number];
}

export function linear(domain: readonly [number, number], range: readonly [number, number]): Scale {
  const slope = (range[1] - range[0]) / (domain[1] - domain[0] || 1);
  return Object.assign((value: number) => range[0] + (value - domain[0]) * slope, {
    invert: (pixel: number) => domain[0] + (pixel - range[0]) / slope,
    domain,
    range,
  });
}

/** Round values along a scale, about `spacing` pixels apart. */
export const ticksOf = ({ domain, range }: Scale, spacing: number) =>
  ticks(
    Math.min(...domain),
    Math.max(...domain),
    Math.max(1, Math.floor(Math.abs(range[1] - range[0]) / spacing)),
  );

export const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));
