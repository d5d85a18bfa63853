import type { PageMessage } from '../protocol/messages';
import type { Link } from './link';
import { labTag } from './server-link';
import { dropUnsent, isUnsent, keepUnsent, unsentFor } from './unsent';

const RETRY_MS = 500;

interface Write {
  message: PageMessage;
  /** Set while the browser stores it. */
  letGo?: () => void;
  resolve?(): void;
  reject?(error: Error): void;
  /** Set if another page left it: what is to run once it is over. */
  after?: (() => void)[];
}

const asRepeat = (message: PageMessage) => (message.type === 'send' ? { ...message, again: true } : message);

/** A page's writes. Only the first is ever in flight, so they keep their order through any fault. */
export class Writes {
  readonly #queue: Write[] = [];
  #link: Link | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  /** Whether they are bound for a server, which may be away for longer than this page is open. */
  #isRemote;

  constructor(hasServer: boolean) {
    this.#isRemote = hasServer;
    addEventListener('beforeunload', (event) => {
      if (this.#isRemote && this.#queue.some(({ letGo }) => !letGo)) event.preventDefault();
    });
  }

  add(message: PageMessage) {
    return new Promise<void>((resolve, reject) => {
      const letGo = this.#isRemote ? keepUnsent(labTag(), message) : undefined;
      if (this.#queue.push({ message, letGo, resolve, reject }) === 1) this.#postFirst();
    });
  }

  /** With no link, they wait. */
  use(link: Link | undefined) {
    this.#link = link;
    if (!link) return;
    this.#isRemote = Boolean(link.url);
    this.#queue.unshift(...this.#leftByOthers());
    // Writes to the in-browser log, while it stands in for the server, must still be delivered to the server's lab.
    if (!this.#isRemote && labTag()) for (const write of this.#queue) write.letGo = undefined;
    this.#postFirst();
  }

  /** Queues the unsent writes that other pages have left. */
  adopt() {
    const wasIdle = this.#queue.length === 0;
    this.#queue.push(...this.#leftByOthers());
    if (wasIdle) this.#postFirst();
  }

  /** Runs at once, unless writes that other pages left are still to be delivered. */
  afterAdopted(run: () => void) {
    const last = this.#queue.findLast(({ after }) => after);
    if (last) last.after!.push(run);
    else run();
  }

  settle({ id, error, retry }: { id: string; error?: string; retry?: boolean }) {
    if (id !== this.#queue[0]?.message.id) return;
    if (retry) {
      this.#retry = setTimeout(() => this.#postFirst(), RETRY_MS);
      return;
    }
    const write = this.#queue.shift()!;
    write.letGo?.();
    if (error) write.reject?.(new Error(error));
    else write.resolve?.();
    write.after?.forEach((run) => run());
    this.#postFirst();
  }

  #leftByOthers(): Write[] {
    const ours = new Set(this.#queue.map(({ message }) => message.id));
    return (this.#isRemote ? unsentFor(labTag()) : [])
      .filter(({ id }) => !ours.has(id))
      .map((message) => ({ message: asRepeat(message), letGo: () => dropUnsent(message), after: [] }));
  }

  #postFirst() {
    clearTimeout(this.#retry);
    const [write] = this.#queue;
    if (!write || !this.#link) return;
    const { message } = write;
    const wasDelivered = write.letGo && !isUnsent(message);
    if (wasDelivered && message.type === 'delete') return this.settle(message);
    write.message = asRepeat(message);
    this.#link.post(wasDelivered ? write.message : message);
  }
}
