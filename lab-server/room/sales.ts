import { ROOM_LIMITS, type Arrival, type Receipt } from '../../src/protocol/room';

export type TillSale = Omit<Receipt, 'newestMs'> & { till: string };

/** The room's sales as they were read back, each once, and without those of removed tills. */
export class Sales {
  arrivals: Arrival[] = [];
  newestMs: number | undefined;
  #receipts = new Map<string, Receipt[]>();
  readonly #entries = new Map<string, TillSale>();

  constructor(private removed: ReadonlySet<string>) {}

  get size() {
    return this.#entries.size;
  }

  has(till: string, id: string) {
    return this.#entries.has(`${till} ${id}`);
  }

  receiptsOf(till: string) {
    return this.#receipts.get(till)?.slice(-ROOM_LIMITS.receipts) ?? [];
  }

  /** Undefined for a repeat, and for a removed till's sale. */
  add(entry: TillSale) {
    if (this.has(entry.till, entry.id)) return undefined;
    this.#entries.set(`${entry.till} ${entry.id}`, entry);
    return this.#count(entry);
  }

  /** Counts again as if these tills had never sold. */
  without(removed: ReadonlySet<string>) {
    this.removed = removed;
    [this.arrivals, this.newestMs, this.#receipts] = [[], undefined, new Map()];
    for (const entry of this.#entries.values()) this.#count(entry);
  }

  #count({ till, ...sold }: TillSale): Receipt | undefined {
    if (this.removed.has(till)) return undefined;
    const receipt = { ...sold, newestMs: this.newestMs };
    this.newestMs = Math.max(this.newestMs ?? -Infinity, sold.timeMs);
    this.arrivals.push([sold.timeMs, sold.item, till]);
    if (!this.#receipts.get(till)?.push(receipt)) this.#receipts.set(till, [receipt]);
    return receipt;
  }
}
