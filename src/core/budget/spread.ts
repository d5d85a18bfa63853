/** Nearest-rank percentiles. */
export interface Spread {
  p1: number;
  p50: number;
  p99: number;
}

/** Whole numbers that lie close together are counted, which is several times quicker than sorting them. */
function rankerOf(values: readonly number[]): (rank: number) => number {
  let [least, most] = [values[0], values[0]];
  for (const value of values) {
    if (value < least) least = value;
    if (value > most) most = value;
  }
  if (most - least > 16 * values.length) {
    const sorted = Float64Array.from(values).sort();
    return (rank) => sorted[rank - 1];
  }
  const counts = new Uint32Array(most - least + 1);
  for (const value of values) counts[value - least]++;
  return (rank) => {
    let place = 0;
    for (let seen = counts[0]; seen < rank;) seen += counts[++place];
    return least + place;
  };
}

/** Of whole milliseconds. None if there are no values. */
export function spreadOf(values: readonly number[]): Spread | undefined {
  if (values.length === 0) return undefined;
  const ranked = rankerOf(values);
  const [p1, p50, p99] = [1, 50, 99].map((percent) => ranked(Math.ceil((percent * values.length) / 100)));
  return { p1, p50, p99 };
}
