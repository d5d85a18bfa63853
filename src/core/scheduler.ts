/** Leaves room for 2^44 events under each of 512 priorities in one exact float. */
const PRIORITY_STEP = 2 ** 44;

// An event is four neighbouring floats in a binary heap, so scheduling allocates nothing.
const TIME = 0;
const RANK = 1;
const TYPE = 2;
const SUBJECT = 3;
const WIDTH = 4;

/**
 * A discrete-event scheduler. Events come out by time, then by lowest priority, then in the order
 * that they went in. Nothing is cancelled: a model ignores an event that no longer matters.
 *
 *     while (scheduler.next()) handle(scheduler.type, scheduler.subject, scheduler.nowMs);
 */
export class Scheduler {
  /** The time of the event that `next` last took. */
  nowMs = 0;
  /** What that event is, as a number of the model's choosing. */
  type = 0;
  /** What it concerns, usually an index into the model's columns. */
  subject = 0;

  #heap = new Float64Array(64 * WIDTH);
  #end = 0;
  #scheduled = 0;

  // An event is often the very next one when it is scheduled. It then waits here, and never enters the heap.
  #hasFront = false;
  #frontMs = 0;
  #frontRank = 0;
  #frontType = 0;
  #frontSubject = 0;

  /** `priority` is a whole number from 0 to 511. By default, a lower type wins a tie. */
  at(timeMs: number, type: number, subject: number, priority = type): void {
    const rank = priority * PRIORITY_STEP + this.#scheduled++;
    const follows = this.#hasFront
      ? this.#frontMs < timeMs || (this.#frontMs === timeMs && this.#frontRank < rank)
      : this.#end > 0 && isBefore(this.#heap, 0, timeMs, rank);
    if (follows) return this.#push(timeMs, rank, type, subject);
    if (this.#hasFront) this.#push(this.#frontMs, this.#frontRank, this.#frontType, this.#frontSubject);
    this.#hasFront = true;
    this.#frontMs = timeMs;
    this.#frontRank = rank;
    this.#frontType = type;
    this.#frontSubject = subject;
  }

  /** Takes the earliest event into `nowMs`, `type` and `subject`. False when none is left. */
  next(): boolean {
    if (this.#hasFront) {
      this.#hasFront = false;
      this.nowMs = this.#frontMs;
      this.type = this.#frontType;
      this.subject = this.#frontSubject;
    } else if (this.#end > 0) this.#pop();
    else return false;
    return true;
  }

  /** Drops every event and turns the clock back to 0, keeping the memory for another run. */
  clear(): void {
    this.nowMs = this.#end = this.#scheduled = 0;
    this.#hasFront = false;
  }

  #push(timeMs: number, rank: number, type: number, subject: number) {
    if (this.#end === this.#heap.length) this.#grow();
    const heap = this.#heap;
    let hole = this.#end;
    this.#end += WIDTH;
    while (hole > 0) {
      const parent = ((hole - WIDTH) >> 3) * WIDTH;
      if (isBefore(heap, parent, timeMs, rank)) break;
      move(heap, parent, hole);
      hole = parent;
    }
    heap[hole + TIME] = timeMs;
    heap[hole + RANK] = rank;
    heap[hole + TYPE] = type;
    heap[hole + SUBJECT] = subject;
  }

  #pop() {
    const heap = this.#heap;
    this.nowMs = heap[TIME];
    this.type = heap[TYPE] | 0;
    this.subject = heap[SUBJECT] | 0;

    const last = (this.#end -= WIDTH);
    const timeMs = heap[last + TIME];
    const rank = heap[last + RANK];
    let hole = 0;
    for (let child = WIDTH; child < last; child = 2 * hole + WIDTH) {
      const sibling = child + WIDTH;
      if (sibling < last && isBefore(heap, sibling, heap[child + TIME], heap[child + RANK])) child = sibling;
      if (!isBefore(heap, child, timeMs, rank)) break;
      move(heap, child, hole);
      hole = child;
    }
    move(heap, last, hole);
  }

  #grow() {
    const larger = new Float64Array(this.#heap.length * 2);
    larger.set(this.#heap);
    this.#heap = larger;
  }
}

function isBefore(heap: Float64Array, slot: number, timeMs: number, rank: number): boolean {
  return heap[slot + TIME] < timeMs || (heap[slot + TIME] === timeMs && heap[slot + RANK] < rank);
}

function move(heap: Float64Array, from: number, to: number) {
  heap[to + TIME] = heap[from + TIME];
  heap[to + RANK] = heap[from + RANK];
  heap[to + TYPE] = heap[from + TYPE];
  heap[to + SUBJECT] = heap[from + SUBJECT];
}
