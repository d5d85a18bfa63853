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

/** Round values along a scale, about `spacing` pixels apart. d3-array comes whole, too large for the first page. */
export function ticksOf({ domain, range }: Scale, spacing: number): number[] {
  const [low, high] = domain.toSorted((a, b) => a - b);
  const rough = (high - low) / Math.max(1, Math.floor(Math.abs(range[1] - range[0]) / spacing));
  if (!(rough > 0 && rough < Infinity)) return low === high ? [low] : [];
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((_, at) => (rough / power) ** 2 < [2, 10, 50, Infinity][at])!;
  const times = (value: number) => +(value / step).toPrecision(15);
  const first = Math.ceil(times(low));
  return Array.from(
    { length: Math.floor(times(high)) - first + 1 },
    (_, at) => +((first + at) * step).toPrecision(15),
  );
}

export const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));
