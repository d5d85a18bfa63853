import { floats, ints, resized } from './columns';

/** Numbered things by time, first come first served among equals: a heap in columns, which makes no garbage. */
export class Timers {
  /** The time of the next timer. NaN when there is none, so that not even an infinite watermark reaches it. */
  nextMs = NaN;
  #timesMs = floats();
  #turns = ints();
  #ids = ints();
  #size = 0;
  #turn = 0;

  push(atMs: number, id: number) {
    if (this.#size === this.#ids.length) {
      this.#timesMs = resized(this.#timesMs, 2 * this.#size);
      this.#turns = resized(this.#turns, 2 * this.#size);
      this.#ids = resized(this.#ids, 2 * this.#size);
    }
    this.#rise(this.#size++, atMs, this.#turn++, id);
  }

  /** Takes the first thing that waits for `nextMs`. */
  pop(): number {
    const timesMs = this.#timesMs;
    const turns = this.#turns;
    const ids = this.#ids;
    const first = ids[0];
    const last = --this.#size;
    // The gap sinks to the bottom, with no branch that is hard to predict, and the last timer rises from there.
    let slot = 0;
    for (let child = 1; child < last; child = 2 * slot + 1) {
      if (child + 1 < last) {
        const tied = timesMs[child + 1] === timesMs[child];
        child += tied ? +(turns[child + 1] < turns[child]) : +(timesMs[child + 1] < timesMs[child]);
      }
      timesMs[slot] = timesMs[child];
      turns[slot] = turns[child];
      ids[slot] = ids[child];
      slot = child;
    }
    if (last) this.#rise(slot, timesMs[last], turns[last], ids[last]);
    else this.nextMs = NaN;
    return first;
  }

  #rise(slot: number, atMs: number, turn: number, id: number) {
    const timesMs = this.#timesMs;
    const turns = this.#turns;
    const ids = this.#ids;
    for (let parent; slot > 0; slot = parent) {
      parent = (slot - 1) >> 1;
      if (timesMs[parent] < atMs || (timesMs[parent] === atMs && turns[parent] < turn)) break;
      timesMs[slot] = timesMs[parent];
      turns[slot] = turns[parent];
      ids[slot] = ids[parent];
    }
    timesMs[slot] = atMs;
    turns[slot] = turn;
    ids[slot] = id;
    this.nextMs = timesMs[0];
  }
}
