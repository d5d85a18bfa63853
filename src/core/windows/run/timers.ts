import { floats, ints, resized } from './columns';

/** A binary heap of numbered things by time. Ties go to the lower number. */
export class Timers {
  #atMs = floats();
  #ids = ints();
  #length = 0;
  /** The time of the next timer. NaN when there is none, so that not even an infinite watermark reaches it. */
  nextMs = NaN;

  push(atMs: number, id: number) {
    if (this.#length === this.#ids.length) {
      this.#atMs = resized(this.#atMs, 2 * this.#length);
      this.#ids = resized(this.#ids, 2 * this.#length);
    }
    const times = this.#atMs;
    const ids = this.#ids;
    let slot = this.#length++;
    while (slot > 0) {
      const parent = (slot - 1) >> 1;
      if (times[parent] < atMs || (times[parent] === atMs && ids[parent] < id)) break;
      times[slot] = times[parent];
      ids[slot] = ids[parent];
      slot = parent;
    }
    times[slot] = atMs;
    ids[slot] = id;
    this.nextMs = times[0];
  }

  pop(): number {
    const times = this.#atMs;
    const ids = this.#ids;
    const first = ids[0];
    const length = --this.#length;
    const atMs = times[length];
    const id = ids[length];
    let slot = 0;
    for (let child = 1; child < length; child = 2 * slot + 1) {
      const right = child + 1;
      if (
        right < length &&
        (times[right] < times[child] || (times[right] === times[child] && ids[right] < ids[child]))
      )
        child = right;
      if (atMs < times[child] || (atMs === times[child] && id < ids[child])) break;
      times[slot] = times[child];
      ids[slot] = ids[child];
      slot = child;
    }
    times[slot] = atMs;
    ids[slot] = id;
    this.nextMs = length ? times[0] : NaN;
    return first;
  }
}
