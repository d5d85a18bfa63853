/** Numbered things by time, first come first served among equals. Many share a time, so only times are heaped. */
export class Timers {
  /** The time of the next timer. NaN when there is none, so that not even an infinite watermark reaches it. */
  nextMs = NaN;
  readonly #heap: number[] = [];
  readonly #waiting = new Map<number, number[]>();

  push(atMs: number, id: number) {
    const others = this.#waiting.get(atMs);
    if (others) return void others.push(id);
    this.#waiting.set(atMs, [id]);
    const heap = this.#heap;
    let slot = heap.length;
    while (slot > 0 && heap[(slot - 1) >> 1] > atMs) {
      heap[slot] = heap[(slot - 1) >> 1];
      slot = (slot - 1) >> 1;
    }
    heap[slot] = atMs;
    this.nextMs = heap[0];
  }

  /** Takes everything that waits for `nextMs`. */
  pop(): number[] {
    const heap = this.#heap;
    const ids = this.#waiting.get(heap[0])!;
    this.#waiting.delete(heap[0]);
    const lastMs = heap.pop()!;
    let slot = 0;
    for (let child = 1; child < heap.length; child = 2 * slot + 1) {
      if (child + 1 < heap.length && heap[child + 1] < heap[child]) child++;
      if (lastMs <= heap[child]) break;
      heap[slot] = heap[child];
      slot = child;
    }
    if (heap.length) heap[slot] = lastMs;
    this.nextMs = heap.length ? heap[0] : NaN;
    return ids;
  }
}
