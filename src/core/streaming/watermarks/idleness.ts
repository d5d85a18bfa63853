import type { Settings } from '../model/settings';

/** What an engine does about partitions that fall silent. */
export interface Idleness {
  /** When a partition falls idle, if it is silent from `sinceMs` on. */
  idleAt(settings: Settings, sinceMs: number, hasSpoken: boolean): number;
  /** The watermark that is emitted once every partition is idle, or −∞ for none. */
  onAllIdle(marksMs: Float64Array): number;
  /** Whether the last watermark still goes out if the input ends then. */
  hearsEnd: boolean;
}

/** A timer for each partition, which marks it idle unless it speaks first. */
export class IdleTimers {
  readonly idle: Uint8Array;
  /** When the last partition will fall idle. */
  lastMs: number;
  /** No partition can fall idle before this. */
  nextMs = -Infinity;
  readonly #atMs: Float64Array;

  constructor(partitions: number, atMs: number) {
    this.idle = new Uint8Array(partitions);
    this.#atMs = new Float64Array(partitions).fill(atMs);
    this.lastMs = atMs;
  }

  /** Sets a partition's timer anew, and returns whether it had been idle. */
  restart(partition: number, atMs: number): boolean {
    const wasIdle = !!this.idle[partition];
    this.idle[partition] = 0;
    this.#atMs[partition] = this.lastMs = atMs;
    this.nextMs = Math.min(this.nextMs, atMs);
    return wasIdle;
  }

  advance(nowMs: number) {
    this.nextMs = Infinity;
    for (let partition = 0; partition < this.idle.length; partition++) {
      this.idle[partition] = +(this.#atMs[partition] <= nowMs);
      if (!this.idle[partition]) this.nextMs = Math.min(this.nextMs, this.#atMs[partition]);
    }
  }
}
