import { hashOf, type TimeWindow } from '../assigners/assigner';
import { NONE, type Windows } from '../model/trace';
import type { WindowState } from './state';

const LEAST_BITS = 6;

/** A hash table that finds a key's window by its bounds. The windows in one bucket form a chain. */
export class WindowIndex {
  readonly #windows: Windows;
  readonly #links: { next: Int32Array };
  #buckets = new Int32Array(2 ** LEAST_BITS).fill(NONE);
  #shift = 30 - LEAST_BITS;
  #size = 0;

  constructor({ windows, working }: WindowState) {
    this.#windows = windows;
    this.#links = working;
  }

  get(key: number, { startMs, endMs, hash }: TimeWindow): number {
    const windows = this.#windows;
    let id = this.#buckets[this.#bucketOf(key, hash)];
    while (
      id !== NONE &&
      (windows.key[id] !== key || windows.endMs[id] !== endMs || windows.startMs[id] !== startMs)
    )
      id = this.#links.next[id];
    return id;
  }

  add(id: number) {
    // A small table can afford to be nearly empty, which keeps its chains short.
    if (++this.#size * (this.#size < 4096 ? 16 : 1) > this.#buckets.length) this.#grow();
    this.#link(id);
  }

  delete(id: number) {
    const { next } = this.#links;
    const bucket = this.#bucketOfWindow(id);
    let before = this.#buckets[bucket];
    this.#size--;
    if (before === id) return void (this.#buckets[bucket] = next[id]);
    while (next[before] !== id) before = next[before];
    next[before] = next[id];
  }

  /** The keys of one window lie side by side, so they never collide and are in the processor's cache together. */
  #bucketOf(key: number, hash: number): number {
    return ((hash >> this.#shift) + key) & (this.#buckets.length - 1);
  }

  #bucketOfWindow(id: number): number {
    const { key, startMs, endMs } = this.#windows;
    return this.#bucketOf(key[id], hashOf(startMs[id], endMs[id]));
  }

  #link(id: number) {
    const bucket = this.#bucketOfWindow(id);
    this.#links.next[id] = this.#buckets[bucket];
    this.#buckets[bucket] = id;
  }

  #grow() {
    const old = this.#buckets;
    this.#buckets = new Int32Array(4 * old.length).fill(NONE);
    this.#shift -= 2;
    for (let id of old) {
      while (id !== NONE) {
        const following = this.#links.next[id];
        this.#link(id);
        id = following;
      }
    }
  }
}
