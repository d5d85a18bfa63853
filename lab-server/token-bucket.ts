import { setTimeout } from 'node:timers/promises';

export interface Rate {
  perSecond: number;
  /** How many may come at once after a quiet spell. */
  burst: number;
}

export class TokenBucket {
  #tokens: number;
  #atMs = performance.now();

  constructor(private readonly rate: Rate) {
    this.#tokens = rate.burst;
  }

  get isSpent() {
    this.#refill();
    return this.#tokens < 1;
  }

  /** Takes a token if there is one. */
  tryTake(): boolean {
    if (this.isSpent) return false;
    this.#tokens--;
    return true;
  }

  /** Takes the tokens at once, even into debt, and resolves when the bucket has refilled to zero. */
  async take(count: number) {
    this.#refill();
    this.#tokens -= count;
    if (this.#tokens < 0) await setTimeout((-1000 * this.#tokens) / this.rate.perSecond);
  }

  #refill() {
    const nowMs = performance.now();
    this.#tokens = Math.min(
      this.rate.burst,
      this.#tokens + ((nowMs - this.#atMs) * this.rate.perSecond) / 1000,
    );
    this.#atMs = nowMs;
  }
}
