import { NONE } from '../model/trace';

/**
 * A hash table from a key and a cell of time to a session. Nothing is deleted: when it fills, it is rebuilt from the
 * sessions still held, so it stays small enough for the processor's cache. Several times as fast as nested Maps.
 */
export class CellIndex {
  #keys = new Int32Array(256);
  #cells = new Float64Array(256);
  #windows = new Int32Array(256).fill(NONE);
  #shift = 24;
  #used = 0;
  readonly #isHeld: (id: number) => boolean;

  constructor(isHeld: (id: number) => boolean) {
    this.#isHeld = isHeld;
  }

  get(key: number, cell: number): number {
    return this.#windows[this.#slot(key, cell)];
  }

  set(key: number, cell: number, id: number) {
    const slot = this.#slot(key, cell);
    if (this.#windows[slot] === NONE) this.#used++;
    this.#keys[slot] = key;
    this.#cells[slot] = cell;
    this.#windows[slot] = id;
    if (2 * this.#used > this.#keys.length) this.#rebuild();
  }

  #slot(key: number, cell: number): number {
    const mask = this.#keys.length - 1;
    const mixed = Math.imul(cell | 0, 0x85ebca6b) + ((cell / 0x1_0000_0000) | 0) + Math.imul(key, 0xc2b2ae35);
    let slot = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> this.#shift;
    while (this.#windows[slot] !== NONE && (this.#keys[slot] !== key || this.#cells[slot] !== cell)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  #rebuild() {
    const [keys, cells, windows] = [this.#keys, this.#cells, this.#windows];
    let held = 0;
    for (let slot = 0; slot < windows.length; slot++) {
      if (windows[slot] !== NONE && this.#isHeld(windows[slot])) held++;
      else windows[slot] = NONE;
    }
    this.#shift = Math.clz32(Math.max(held * (held < 4096 ? 16 : 3), 255));
    const capacity = 2 ** (32 - this.#shift);
    this.#keys = new Int32Array(capacity);
    this.#cells = new Float64Array(capacity);
    this.#windows = new Int32Array(capacity).fill(NONE);
    this.#used = 0;
    for (let slot = 0; slot < windows.length; slot++) {
      if (windows[slot] !== NONE) this.set(keys[slot], cells[slot], windows[slot]);
    }
  }
}
