import { randomId } from '../../client/api';
import { stored } from '../../client/stored';
import type { PhoneMessage } from '../../protocol/lecture';
import {
  ITEMS,
  ROOM_LIMITS,
  stamp,
  type ListUpdate,
  type Receipt,
  type RoomState,
  type Sale,
} from '../../protocol/room';

const RESEND_MS = 2000;

interface Saved {
  round: number;
  held: Sale[];
  offline: boolean;
  /** The skew that the student chose. `skewMs` is as much of it as the room allows. */
  chosenSkewMs: number;
}

const UNUSED: Saved = { round: 0, held: [], offline: false, chosenSkewMs: 0 };

const anyItem = () => ITEMS[Math.floor(Math.random() * ITEMS.length)];

/**
 * A phone as a till. It keeps each sale, through a reload too, until that has been read back from the topic.
 * All its tabs are the one till, so each change starts from what is stored.
 */
export class Till {
  room = $state.raw<RoomState | null>(null);
  receipts = $state.raw<Receipt[]>([]);
  item = $state(anyItem());
  /** For a moment after each sale. */
  resting = $state(false);

  #saved = $state.raw(UNUSED);
  #clock = { ms: 0, atMs: 0 };
  #resend: ReturnType<typeof setTimeout> | undefined;
  readonly #key;
  readonly #store;
  readonly #post;

  constructor(studentId: string, post: (message: PhoneMessage) => void) {
    this.#post = post;
    this.#key = `tidemark.till.v1.${studentId}`;
    this.#store = stored<Saved>(this.#key);
    this.#read();
    addEventListener('storage', this.#hearOtherTab);
  }

  get held() {
    return this.#saved.held;
  }

  get offline() {
    return this.#saved.offline;
  }

  get skewMs() {
    const { chosenSkewMs } = this.#saved;
    return this.room?.fastClocks ? chosenSkewMs : Math.min(0, chosenSkewMs);
  }

  /** It advances by the wall clock, since a phone's monotonic clock stops while it sleeps. */
  get clockMs() {
    return this.#clock.ms + (this.room?.running ? Date.now() - this.#clock.atMs : 0) + this.skewMs;
  }

  get isFull() {
    return this.held.length >= ROOM_LIMITS.held;
  }

  sell() {
    const { round, held } = this.#read();
    if (this.resting || this.isFull || !this.room?.running || this.room.round !== round) return;
    this.#change({ held: [...held, { id: randomId(), timeMs: stamp(this.clockMs), item: this.item }] });
    [this.item, this.resting] = [anyItem(), true];
    setTimeout(() => (this.resting = false), ROOM_LIMITS.saleEveryMs);
    this.#send();
  }

  flip(switches: { offline?: boolean; chosenSkewMs?: number }) {
    this.#change(switches);
    this.report();
  }

  /** Tells the server how the till stands, and sends what it holds if it may. */
  report() {
    this.#post({ type: 'switch', offline: this.offline, skewMs: this.skewMs });
    this.#send();
  }

  hear({
    room,
    clockMs,
    receipts,
  }: {
    room?: RoomState | null;
    clockMs?: number;
    receipts?: ListUpdate<Receipt>;
  }) {
    if (clockMs !== undefined) this.#clock = { ms: clockMs, atMs: Date.now() };
    if (receipts) {
      const { afresh, added } = receipts;
      this.receipts = [...(afresh ? [] : this.receipts), ...added].slice(-ROOM_LIMITS.receipts);
      const held = this.#read().held.filter(({ id }) => !added.some((receipt) => receipt.id === id));
      if (held.length < this.held.length) this.#change({ held });
    }
    if (room === undefined) return;
    const before = this.room;
    this.room = room;
    if (room && room.round !== this.#read().round) this.#change({ round: room.round, held: [] });
    if (room?.running && (!before?.running || room.fastClocks !== before.fastClocks)) this.report();
  }

  close() {
    removeEventListener('storage', this.#hearOtherTab);
    clearTimeout(this.#resend);
  }

  #send() {
    clearTimeout(this.#resend);
    if (this.offline || this.held.length === 0 || !this.room?.running) return;
    this.#post({ type: 'sell', round: this.#saved.round, sales: this.held });
    this.#resend = setTimeout(() => this.#send(), RESEND_MS);
  }

  /** This tab takes over the sending, in case the other is closed. */
  readonly #hearOtherTab = ({ key }: StorageEvent) => {
    if (key !== this.#key) return;
    this.#read();
    clearTimeout(this.#resend);
    this.#resend = setTimeout(() => this.#send(), RESEND_MS);
  };

  #read() {
    return (this.#saved = this.#store.get() ?? UNUSED);
  }

  #change(part: Partial<Saved>) {
    this.#saved = { ...this.#read(), ...part };
    this.#store.set(this.#saved);
  }
}
