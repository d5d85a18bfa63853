import { setTimeout } from 'node:timers/promises';

export interface Rate {
  perSecond: number;
  /** How many may come at once after a quiet spell. */
  burst: number;
}

/** A token bucket. */
export class Allowance {
  #left: number;
  #atMs = performance.now();

  constructor(private readonly rate: Rate) {
    this.#left = rate.burst;
  }

  get isSpent() {
    this.#refill();
    return this.#left < 1;
  }

  /** Takes one if there is one. */
  tryTake(): boolean {
    if (this.isSpent) return false;
    this.#left--;
    return true;
  }

  /** Takes them at once, and resolves when any debt has been paid off. */
  async take(count: number) {
    this.#refill();
    this.#left -= count;
    if (this.#left < 0) await setTimeout((-1000 * this.#left) / this.rate.perSecond);
  }

  #refill() {
    const nowMs = performance.now();
    this.#left = Math.min(this.rate.burst, this.#left + ((nowMs - this.#atMs) * this.rate.perSecond) / 1000);
    this.#atMs = nowMs;
  }
}
