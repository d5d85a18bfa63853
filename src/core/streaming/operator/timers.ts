import { NONE } from '../model/trace';
import { floats, ints, resize } from '../../columns';

const LANE_BITS = 6;

/**
 * Numbered things by time, first come first served among equals. Most timers are set in order, so they are linked
 * into sorted chains, and a heap holds only each chain's first. It is all columns, which makes no garbage.
 */
export class Timers {
  /** The time of the next timer. NaN when there is none, so that not even an infinite watermark reaches it. */
  nextMs = NaN;
  readonly #timers = { atMs: floats(), turn: ints(), id: ints(), following: ints(), heap: ints() };
  /** The timer last set in each lane. */
  readonly #latest = new Int32Array(2 ** LANE_BITS + 1).fill(NONE);
  #chains = 0;
  #made = 0;
  /** The first of a chain of timers that have rung, and can be used again. */
  #spare = NONE;
  #turn = 0;

  /** Timers that are mostly `rising` share one lane, and others that of their time. It changes only the speed. */
  push(atMs: number, id: number, rising = false) {
    const lane = rising ? 0 : 1 + (Math.imul(atMs, 0x9e3779b1) >>> (32 - LANE_BITS));
    const timers = this.#timers;
    const latest = this.#latest[lane];
    const follows = latest !== NONE && timers.atMs[latest] <= atMs && timers.following[latest] === NONE;
    let timer = this.#spare;
    if (timer !== NONE) this.#spare = timers.following[timer];
    else if ((timer = this.#made++) === timers.id.length) resize(timers, 4 * timer);
    timers.atMs[timer] = atMs;
    timers.turn[timer] = this.#turn++;
    timers.id[timer] = id;
    timers.following[timer] = NONE;
    this.#latest[lane] = timer;
    if (follows) timers.following[latest] = timer;
    else this.#rise(this.#chains++, timer);
  }

  /** Takes the first thing that waits for `nextMs`. */
  pop(): number {
    const { atMs, id, following, heap } = this.#timers;
    const first = heap[0];
    if (following[first] !== NONE) this.#sink(following[first]);
    else if (--this.#chains) this.#sink(heap[this.#chains]);
    else this.nextMs = NaN;
    atMs[first] = NaN;
    following[first] = this.#spare;
    this.#spare = first;
    return id[first];
  }

  #rise(slot: number, timer: number) {
    const { atMs, heap } = this.#timers;
    // It is the newest, so it never passes an equal.
    for (let parent; slot > 0 && atMs[timer] < atMs[heap[(parent = (slot - 1) >> 1)]]; slot = parent)
      heap[slot] = heap[parent];
    heap[slot] = timer;
    this.nextMs = atMs[heap[0]];
  }

  #sink(timer: number) {
    const { atMs, turn, heap } = this.#timers;
    const chains = this.#chains;
    let slot = 0;
    for (let child = 1; child < chains; child = 2 * slot + 1) {
      if (child + 1 < chains) child += isBefore(atMs, turn, heap[child + 1], heap[child]);
      if (isBefore(atMs, turn, timer, heap[child])) break;
      heap[slot] = heap[child];
      slot = child;
    }
    heap[slot] = timer;
    this.nextMs = atMs[heap[0]];
  }
}

/** 1 or 0, since adding it is quicker than a branch that is hard to predict. */
const isBefore = (atMs: Float64Array, turn: Int32Array, one: number, other: number) =>
  atMs[one] === atMs[other] ? +(turn[one] < turn[other]) : +(atMs[one] < atMs[other]);
