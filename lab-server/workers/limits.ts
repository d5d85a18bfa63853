/** What one job, or one lesson of a folder, may take. docs/server.md states these. */
export const JOB_LIMITS = {
  seconds: 30,
  heapMegabytes: 512,
  /** With what lies outside the heap, such as an unpacked file. */
  totalMegabytes: 1024,
};
