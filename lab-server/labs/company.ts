import { SERVER_LIMITS } from '../limits';

/** Knows whether a lab has the log to itself, so that one learner is held back only when others would feel it. */
export class Company {
  #latest = { labId: '', atMs: -Infinity };
  /** When a lab other than the latest last used the log. */
  #otherAtMs = -Infinity;

  /** Notes that a lab uses the log now, and tells whether another has just done so. */
  join(labId: string, nowMs = performance.now()): boolean {
    if (labId !== this.#latest.labId) this.#otherAtMs = this.#latest.atMs;
    this.#latest = { labId, atMs: nowMs };
    return nowMs - this.#otherAtMs < SERVER_LIMITS.company.withinMs;
  }
}
