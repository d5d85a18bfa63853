import { SERVER_LIMITS } from '../limits';

/** Knows whether a lab has the log to itself, so that a lab is throttled only when others are using the log. */
export class Contention {
  #latest = { labId: '', atMs: -Infinity };
  /** When a lab other than the latest last used the log. */
  #otherAtMs = -Infinity;

  /** Notes that a lab uses the log now, and tells whether another has just done so. */
  recordUse(labId: string, nowMs = performance.now()): boolean {
    if (labId !== this.#latest.labId) this.#otherAtMs = this.#latest.atMs;
    this.#latest = { labId, atMs: nowMs };
    return nowMs - this.#otherAtMs < SERVER_LIMITS.contended.withinMs;
  }
}
