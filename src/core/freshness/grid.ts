/** The points `phase + k × every`, for every whole k. */
export interface Grid {
  everyMs: number;
  phaseMs: number;
}

/** The last grid point at or before a time. */
export const down = ({ everyMs, phaseMs }: Grid, timeMs: number) =>
  phaseMs + Math.floor((timeMs - phaseMs) / everyMs) * everyMs;

/** The first grid point at or after a time. */
export const up = (grid: Grid, timeMs: number) => down(grid, timeMs + grid.everyMs - 1);
