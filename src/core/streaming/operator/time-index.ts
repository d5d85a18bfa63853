/** Each key’s items in order of time, kept in cells so that adding one never moves many. */
export class TimeIndex<Item extends { atMs: number }> {
  readonly #byKey: Map<number, Item[]>[] = [];
  readonly #widthMs: number;

  constructor(widthMs: number) {
    this.#widthMs = widthMs;
  }

  add(key: number, item: Item) {
    const cells = (this.#byKey[key] ??= new Map());
    const cell = Math.floor(item.atMs / this.#widthMs);
    const items = cells.get(cell) ?? cells.set(cell, []).get(cell)!;
    items.splice(items.findLastIndex(({ atMs }: Item) => atMs <= item.atMs) + 1, 0, item);
  }

  between(key: number, fromMs: number, toMs: number): Item[] {
    const found: Item[] = [];
    for (let cell = Math.floor(fromMs / this.#widthMs); cell * this.#widthMs <= toMs; cell++) {
      for (const item of this.#byKey[key]?.get(cell) ?? []) {
        if (item.atMs >= fromMs && item.atMs <= toMs) found.push(item);
      }
    }
    return found;
  }
}
