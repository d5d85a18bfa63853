export const LIMITS = {
  /** Steps in a scenario, listed or generated. */
  events: 2_000_000,
  /** Events handed over as columns, as a data file's are. */
  columnEvents: 16_000_000,
  keys: 1_000_000,
  partitions: 1024,
  windowsPerEvent: 10_000,
  /** Events times the windows that each is in. */
  memberships: 60_000_000,
  /** Anchored windows grow with the square of the events in one, and cost more each. */
  anchoredMemberships: 5_000_000,
  textLength: 1000,
};

/** The most windows, and the most rows, that a run of this many steps may make. */
export const mostWindows = (steps: number) => Math.min(Math.max(2_000_000, 12 * steps), 16_000_000);
