/** What one lab may hold. docs/server.md states these. */
export const LAB_LIMITS = {
  topics: 64,
  partitionsPerTopic: 16,
  partitions: 256,
  records: 200_000,
  /** Key, value and headers together. */
  recordBytes: 2048,
  topicNameLength: 200,
};

/** What one live socket may carry. The page cuts a longer send into several messages. */
export const SOCKET_LIMITS = {
  messageBytes: 262_144,
  recordsPerMessage: 250,
  follows: 32,
  waitingMessages: 100,
  /** The server sends its status at least this often. */
  heartbeatMs: 15_000,
};
