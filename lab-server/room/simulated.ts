import { seeded, type Random } from '../../src/core/random';
import { ITEMS, ROOM_LIMITS, stamp, type Sale, type TillInfo } from '../../src/protocol/room';

const SLOW_CLOCK_MS = 12_000;

/** A stand-in for a student. Every fourth goes offline now and then, and every tenth has a slow clock. */
export class SimulatedTill implements TillInfo {
  readonly till;
  readonly skewMs;
  offline = false;

  readonly #random: Random;
  #held: { sale: Sale; sendMs: number }[] = [];
  #saleMs: number;
  #switchMs: number;

  constructor(number: number, clockMs: number) {
    this.till = `sim-${number}`;
    this.skewMs = number % 10 === 5 ? -SLOW_CLOCK_MS : 0;
    this.#random = seeded(number);
    this.#saleMs = clockMs + this.#between(0, 4000);
    this.#switchMs = number % 4 === 2 ? clockMs + this.#between(2000, 15_000) : Infinity;
  }

  /** What reaches the server by this time. */
  salesBy(clockMs: number): Sale[] {
    if (clockMs >= this.#switchMs) {
      this.offline = !this.offline;
      this.#switchMs = clockMs + (this.offline ? this.#between(6000, 25_000) : this.#between(10_000, 30_000));
    }
    if (clockMs >= this.#saleMs && this.#held.length < ROOM_LIMITS.held) {
      const item = ITEMS[Math.floor(this.#between(0, ITEMS.length))];
      const sale = { id: Math.round(clockMs).toString(36), timeMs: stamp(clockMs + this.skewMs), item };
      this.#held.push({ sale, sendMs: clockMs + 2000 * this.#random() ** 3 });
      this.#saleMs = clockMs + this.#between(2000, 8000);
    }
    if (this.offline) return [];
    const due = this.#held.filter(({ sendMs }) => sendMs <= clockMs);
    this.#held = this.#held.filter(({ sendMs }) => sendMs > clockMs);
    return due.map(({ sale }) => sale);
  }

  #between(least: number, most: number) {
    return least + (most - least) * this.#random();
  }
}
