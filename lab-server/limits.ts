const DAY_MS = 86_400_000;

/** docs/server.md states these. What a lab may hold is in src/protocol/limits.ts. */
export const SERVER_LIMITS = {
  labs: 20_000,
  /** On the server's own broker, where each takes an open file and about 60 kB of its 1 GB heap. */
  brokerPartitions: 6000,
  guestLabIdleMs: 30 * DAY_MS,
  emptyGuestLabIdleMs: DAY_MS,
  bodyBytes: 65_536,
  /** By address, which a whole class may share. */
  newLabsPerMinute: 1200,
  requestsPerMinute: 120_000,
  /** The rest are for each lab. */
  sockets: 16,
  openRequests: 64,
  requests: { perSecond: 50, burst: 500 },
  messages: { perSecond: 50, burst: 500 },
  connections: { perSecond: 2, burst: 60 },
  /** Reads and writes are counted in records. A record longer than this counts as several. */
  recordCharacters: 128,
  write: { perSecond: 1000, burst: 30_000 },
  read: { perSecond: 3000, burst: 100_000 },
  /** While another lab has just used the log, these hold instead: a long burst would delay a class. */
  contended: {
    withinMs: 1000,
    write: { perSecond: 400, burst: 500 },
    read: { perSecond: 1000, burst: 2500 },
  },
};
