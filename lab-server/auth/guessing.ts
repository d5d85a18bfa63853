import { setTimeout } from 'node:timers/promises';
import { TokenBucket, type Rate } from '../token-bucket';
import { HttpError } from '../http/errors';

const MOST_KEYS = 50_000;
const WRONG_CODES: Rate = { perSecond: 1, burst: 30 };
const SLOWED_MS = 2000;
const MOST_SLOWED = 600;

/** A bucket for each key. The least recently used is forgotten first. */
export class TokenBuckets {
  readonly #byKey = new Map<string, TokenBucket>();

  constructor(private readonly rate: Rate) {}

  of(key: string) {
    const bucket = this.#byKey.get(key) ?? new TokenBucket(this.rate);
    this.#byKey.delete(key);
    this.#byKey.set(key, bucket);
    if (this.#byKey.size > MOST_KEYS) this.#byKey.delete(this.#byKey.keys().next().value!);
    return bucket;
  }
}

/**
 * A class shares one address with whoever is guessing, so too many wrong codes slow that address and do not bar it.
 * The wait comes before the look-up: giving up early teaches a guesser nothing.
 */
export class CodeGuessing {
  readonly #wrong = new TokenBuckets(WRONG_CODES);
  readonly #slowed = new Map<string, number>();

  async check<Found>(address: string, find: () => Promise<Found | undefined>, advice: string) {
    const bucket = this.#wrong.of(address);
    const isSlowed = bucket.isSpent;
    if (isSlowed) await this.#wait(address);
    const found = await find();
    if (found) return found;
    bucket.tryTake();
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
  const buckets = new TokenBuckets(rate);
  return (id: string) => {
    if (!buckets.of(id).tryTake()) throw new HttpError(429, 'That was too fast. Try again in a moment.');
  };
}
