/* eslint-disable svelte/prefer-svelte-reactivity -- nothing is drawn from the map of follows */
import { SOCKET_LIMITS } from '../protocol/limits';
import { Listeners } from '../protocol/listeners';
import type { NewRecord } from '../protocol/log';
import type { LabMessage, LabStatus, PageMessage } from '../protocol/messages';
import type { Connection } from './connection';
import { Followed } from './followed-topic.svelte';
import { hasServer, type Link, type LinkEvents } from './link';
import { keepServerLink } from './server-link';

const RETRY_MS = 500;

interface Write {
  message: PageMessage;
  resolve(): void;
  reject(error: Error): void;
}

const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join('_');

/** Cuts a send into messages that the socket takes. A character is at most three bytes. */
function* inMessages(records: readonly NewRecord[]) {
  let part: NewRecord[] = [];
  let bytes = 0;
  for (const record of records) {
    const size = 3 * JSON.stringify(record).length;
    if (size > SOCKET_LIMITS.messageBytes / 2) throw new Error('That record is far too long to send.');
    if (part.length === SOCKET_LIMITS.recordsPerMessage || bytes > SOCKET_LIMITS.messageBytes / 3) {
      yield part;
      [part, bytes] = [[], 0];
    }
    part.push(record);
    bytes += size;
  }
  yield part;
}

export class LabConnection implements Connection {
  #status = $state.raw<LabStatus>({});
  url = $state<string>();
  #link: Link | undefined;
  #latestLink: Promise<Link>;
  /** Only the first is ever in flight, so writes keep their order through any fault. */
  #writes: Write[] = [];
  #retry: ReturnType<typeof setTimeout> | undefined;
  readonly #follows = new Map<string, Followed>();
  readonly #channels = new Listeners<unknown>();

  constructor() {
    let firstOpened: (link: Link) => void;
    this.#latestLink = new Promise((resolve) => (firstOpened = resolve));
    const events: LinkEvents = {
      opened: (link) => {
        firstOpened(link);
        this.#latestLink = Promise.resolve(link);
        this.#link = link;
        this.url = link.url;
        this.#follows.forEach(({ topic }, id) => link.post({ type: 'follow', id, topic }));
        this.#postFirst();
      },
      received: (message) => this.#receive(message),
      lost: (why) => {
        this.#link = undefined;
        const trouble = `${why} What you send is kept meanwhile.`;
        this.#status = { ...this.#status, trouble };
      },
    };
    const inBrowser = async () => (await import('./browser-link')).openBrowserLink(events);
    void (hasServer() ? keepServerLink(events, inBrowser) : inBrowser());
  }

  get state() {
    return !this.log ? 'starting' : this.trouble ? 'reconnecting' : 'connected';
  }
  get log() {
    return this.#status.log;
  }
  get trouble() {
    return this.#status.trouble;
  }
  get kafka() {
    return this.#status.kafka;
  }

  ensureTopic(topic: string, partitions: number) {
    return this.#write({ type: 'ensure', id: newId(), topic, partitions });
  }

  deleteTopic(topic: string) {
    return this.#write({ type: 'delete', id: newId(), topic });
  }

  async send(topic: string, records: readonly NewRecord[]) {
    const parts = [...inMessages(records)];
    await Promise.all(parts.map((part) => this.#write({ type: 'send', id: newId(), topic, records: part })));
  }

  follow(topic: string) {
    const id = newId();
    const followed = new Followed(topic, () => {
      if (this.#follows.delete(id)) this.#link?.post({ type: 'unfollow', id });
    });
    this.#follows.set(id, followed);
    this.#link?.post({ type: 'follow', id, topic });
    return followed;
  }

  async request(path: string, init?: RequestInit) {
    return (await this.#latestLink).request(path, init);
  }

  listen(channel: string, listener: (data: unknown) => void) {
    return this.#channels.add(channel, listener);
  }

  #write(message: PageMessage) {
    return new Promise<void>((resolve, reject) => {
      if (this.#writes.push({ message, resolve, reject }) === 1) this.#postFirst();
    });
  }

  #postFirst() {
    clearTimeout(this.#retry);
    const [write] = this.#writes;
    if (!write || !this.#link) return;
    this.#link.post(write.message);
    if (write.message.type === 'send') write.message = { ...write.message, again: true };
  }

  #receive(message: LabMessage) {
    if (message.type === 'status') this.#status = message;
    else if (message.type === 'records') this.#follows.get(message.id)?.take(message);
    else if (message.type === 'push') this.#channels.tell(message.channel, message.data);
    else if (message.id === this.#writes[0]?.message.id) this.#settle(message);
  }

  #settle({ error, retry }: { error?: string; retry?: boolean }) {
    if (retry) {
      this.#retry = setTimeout(() => this.#postFirst(), RETRY_MS);
      return;
    }
    const [write] = this.#writes.splice(0, 1);
    if (error) write.reject(new Error(error));
    else write.resolve();
    this.#postFirst();
  }
}
