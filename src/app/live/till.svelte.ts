import { randomId } from '../../client/api';
import { stored } from '../../client/stored';
import type { PhoneMessage } from '../../protocol/lecture';
import {
  ITEMS,
  ROOM_LIMITS,
  stamp,
  type Instalment,
  type Receipt,
  type RoomState,
  type Sale,
} from '../../protocol/room';

const RESEND_MS = 2000;

type Saved = Pick<Till, 'held' | 'offline' | 'chosenSkewMs'> & { round: number };

const anyItem = () => ITEMS[Math.floor(Math.random() * ITEMS.length)];

/** A phone as a till. It keeps each sale, through a reload too, until that has been read back from the topic. */
export class Till {
  room = $state.raw<RoomState | null>(null);
  held = $state.raw<Sale[]>([]);
  receipts = $state.raw<Receipt[]>([]);
  offline = $state(false);
  /** The error that the clock was given, of which `skewMs` is what the room allows. */
  chosenSkewMs = $state(0);
  item = $state(anyItem());
  /** For a moment after each sale. */
  resting = $state(false);

  #round = 0;
  #clock = { ms: 0, atMs: 0 };
  #resend: ReturnType<typeof setTimeout> | undefined;
  readonly #saved: ReturnType<typeof stored<Saved>>;
  readonly #post;

  constructor(studentId: string, post: (message: PhoneMessage) => void) {
    this.#post = post;
    this.#saved = stored<Saved>(`tidemark.till.v1.${studentId}`);
    const saved = this.#saved.get();
    if (!saved) return;
    [this.#round, this.held] = [saved.round, saved.held];
    [this.offline, this.chosenSkewMs] = [saved.offline, saved.chosenSkewMs];
  }

  get skewMs() {
    return this.room?.fastClocks ? this.chosenSkewMs : -Math.abs(this.chosenSkewMs) || 0;
  }

  /** It counts on by the date, since a sleeping phone's other clocks stand still. */
  get clockMs() {
    return this.#clock.ms + (this.room?.running ? Date.now() - this.#clock.atMs : 0) + this.skewMs;
  }

  get isFull() {
    return this.held.length >= ROOM_LIMITS.held;
  }

  sell() {
    if (this.resting || this.isFull || !this.room?.running) return;
    this.held = [...this.held, { id: randomId(), timeMs: stamp(this.clockMs), item: this.item }];
    [this.item, this.resting] = [anyItem(), true];
    setTimeout(() => (this.resting = false), ROOM_LIMITS.saleEveryMs);
    this.#save();
    this.#send();
  }

  flip(switches: { offline?: boolean; chosenSkewMs?: number }) {
    Object.assign(this, switches);
    this.#save();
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
    receipts?: Instalment<Receipt>;
  }) {
    if (clockMs !== undefined) this.#clock = { ms: clockMs, atMs: Date.now() };
    if (receipts) {
      const { afresh, added } = receipts;
      this.receipts = [...(afresh ? [] : this.receipts), ...added].slice(-ROOM_LIMITS.receipts);
      this.held = this.held.filter(({ id }) => !added.some((receipt) => receipt.id === id));
      this.#save();
    }
    if (room === undefined) return;
    const before = this.room;
    this.room = room;
    if (room && room.round !== this.#round) [this.#round, this.held] = [room.round, []];
    if (room?.running && (!before?.running || room.fastClocks !== before.fastClocks)) this.report();
  }

  close() {
    clearTimeout(this.#resend);
  }

  #send() {
    clearTimeout(this.#resend);
    if (this.offline || this.held.length === 0 || !this.room?.running) return;
    this.#post({ type: 'sell', round: this.#round, sales: this.held });
    this.#resend = setTimeout(() => this.#send(), RESEND_MS);
  }

  #save() {
    const { held, offline, chosenSkewMs } = this;
    this.#saved.set({ round: this.#round, held, offline, chosenSkewMs });
  }
}
