import type { WebSocket } from '@fastify/websocket';
import type { ZodMiniType } from 'zod/mini';
import { parseWith } from '../../src/core/schema';
import { DISMISSED, SIGNED_OUT } from '../../src/protocol/lecture';
import type { HostedLab } from '../labs/hosted-lab';
import { SERVER_LIMITS } from '../limits';

const MOST_UNANSWERED_PINGS = 6;
const MOST_UNSENT_BYTES = 8 * 2 ** 20;

/** One screen's socket. It counts as a page of a lab, so it shares that lab's limits and ends when the lab does. */
export class Line<News> {
  readonly closed: Promise<unknown>;
  /** Runs before each message is heard, and at each ping. It may close the line. */
  vet: (() => Promise<void>) | undefined;
  #unanswered = 0;
  #dismissed = false;
  #vetted = Promise.resolve();

  private constructor(
    private readonly socket: WebSocket,
    private readonly lab: HostedLab,
  ) {
    const page = { post() {}, dismiss: () => this.signOut() };
    lab.pages.add(page);
    this.closed = new Promise((resolve) => socket.once('close', resolve));
    socket.on('close', () => lab.pages.delete(page));
    socket.on('pong', () => (this.#unanswered = 0));
  }

  /** Undefined if the socket has closed meanwhile, or is one too many. */
  static open<News>(socket: WebSocket, lab: HostedLab) {
    if (socket.readyState !== socket.OPEN) return undefined;
    if (lab.pages.size >= SERVER_LIMITS.sockets)
      return void socket.close(DISMISSED, 'Too many tabs are open.');
    if (!lab.allowance(SERVER_LIMITS.connections).tryTake()) return void socket.close();
    return new Line<News>(socket, lab);
  }

  listen<Message>(schema: ZodMiniType<Message>, receive: (message: Message) => void, closed: () => void) {
    // After any message that is still being vetted, such as a last "end".
    this.socket.on('close', () => void this.#vetted.then(closed));
    this.socket.on('message', (data) => {
      if (this.socket.readyState !== this.socket.OPEN) return;
      if (!this.lab.allowance(SERVER_LIMITS.messages).tryTake()) return this.socket.terminate();
      let message: Message;
      try {
        message = parseWith(schema, JSON.parse(String(data)));
      } catch {
        return this.dismiss('This page sent something that the server cannot read.');
      }
      this.#ifAdmitted(() => receive(message));
    });
  }

  /** Takes JSON too, so that news for a whole hall is written out once. */
  post(news: Partial<News> | string) {
    // A screen that has stopped reading starts afresh when it comes back.
    if (this.socket.bufferedAmount > MOST_UNSENT_BYTES) return this.socket.terminate();
    this.socket.send(typeof news === 'string' ? news : JSON.stringify(news));
  }

  ping() {
    this.#ifAdmitted(() => {});
    if (++this.#unanswered > MOST_UNANSWERED_PINGS) this.socket.terminate();
    else this.socket.ping();
  }

  dismiss(reason: string) {
    this.#dismissed = true;
    this.socket.close(DISMISSED, reason);
  }

  signOut() {
    this.dismiss(SIGNED_OUT);
  }

  /** Keeps the order in which it is called. */
  #ifAdmitted(act: () => void) {
    if (!this.vet) return act();
    this.#vetted = this.#vetted
      .then(this.vet)
      .then(() => void (this.#dismissed || act()))
      .catch(() => this.socket.terminate());
  }
}
