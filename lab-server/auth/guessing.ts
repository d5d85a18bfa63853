import { setTimeout } from 'node:timers/promises';
import { Allowance, type Rate } from '../allowance';
import { HttpError } from '../http/errors';

const MOST_KEYS = 50_000;
const WRONG_CODES: Rate = { perSecond: 1, burst: 30 };
const SLOWED_MS = 2000;
const MOST_SLOWED = 600;

/** An allowance for each key. The least recently used is forgotten first. */
export class Allowances {
  readonly #byKey = new Map<string, Allowance>();

  constructor(private readonly rate: Rate) {}

  of(key: string) {
    const allowance = this.#byKey.get(key) ?? new Allowance(this.rate);
    this.#byKey.delete(key);
    this.#byKey.set(key, allowance);
    if (this.#byKey.size > MOST_KEYS) this.#byKey.delete(this.#byKey.keys().next().value!);
    return allowance;
  }
}

/**
 * A class shares one address with whoever is guessing, so too many wrong codes slow that address and do not bar it.
 * The wait comes before the look-up: giving up early teaches a guesser nothing.
 */
export class CodeGuessing {
  readonly #wrong = new Allowances(WRONG_CODES);
  readonly #slowed = new Map<string, number>();

  async check<Found>(address: string, find: () => Promise<Found | undefined>, advice: string) {
    const allowance = this.#wrong.of(address);
    const isSlowed = allowance.isSpent;
    if (isSlowed) await this.#wait(address);
    const found = await find();
    if (found) return found;
    allowance.tryTake();
    if (!isSlowed) throw new HttpError(404, advice);
    throw new HttpError(
      429,
      `${advice} Many wrong codes have come from this network, so each try is slowed.`,
    );
  }

  async #wait(address: string) {
    const waiting = () => this.#slowed.get(address) ?? 0;
    if (waiting() >= MOST_SLOWED) throw new HttpError(429, 'Too many codes at once. Try again in a moment.');
    this.#slowed.set(address, waiting() + 1);
    await setTimeout(SLOWED_MS);
    if (waiting() > 1) this.#slowed.set(address, waiting() - 1);
    else this.#slowed.delete(address);
  }
}

/** Gives a check that refuses whoever goes faster than this. */
export function pacing(rate: Rate) {
  const allowances = new Allowances(rate);
  return (id: string) => {
    if (!allowances.of(id).tryTake()) throw new HttpError(429, 'That was too fast. Try again in a moment.');
  };
}
