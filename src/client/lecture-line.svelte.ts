import { DISMISSED, LECTURE_LIMITS, SIGNED_OUT } from '../protocol/lecture';
import { api, type ApiError } from './api';

const SILENCE_MS = 2.5 * LECTURE_LIMITS.heartbeatMs;

export interface LineEvents<News> {
  /** The server knows nothing of what was said over an earlier socket. */
  opened(): void;
  received(news: Partial<News>): void;
}

/** A socket to a lecture, which comes back by itself until the server sends it away. */
export class LectureLine<News, Message> {
  state = $state<'connecting' | 'open' | 'lost' | 'dismissed'>('connecting');
  /** Why it was dismissed. */
  reason = $state('');

  readonly #path;
  readonly #events;
  #socket: WebSocket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;

  /** `path` is under `api/`. */
  constructor(path: string, events: LineEvents<News>) {
    this.#path = path;
    this.#events = events;
    this.#connect();
  }

  /** What is posted while the line is down is not kept. */
  post(message: Message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(
      `${document.baseURI.replace('http', 'ws')}api/${this.#path}`,
    ));
    this.#expectMore();
    socket.onmessage = ({ data }) => {
      this.#expectMore();
      this.#events.received(JSON.parse(data));
      if (this.state === 'open') return;
      [this.state, this.#failures] = ['open', 0];
      this.#events.opened();
    };
    socket.onclose = ({ code, reason }) => {
      if (code === DISMISSED) return this.#dismiss(reason);
      this.#retry();
      // A refused socket looks like a lost network, so we ask whether this screen would still be let in.
      api('GET', this.#path).catch(({ status }: ApiError) => {
        if ([401, 404].includes(status)) this.#dismiss(SIGNED_OUT);
      });
    };
  }

  #dismiss(reason: string) {
    this.close();
    [this.state, this.reason] = ['dismissed', reason];
  }

  #expectMore() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  #retry() {
    this.close();
    this.state = 'lost';
    // The jitter keeps a hall from coming back all at once.
    const waitMs = Math.min(400 * 2 ** this.#failures++, 3000) * (0.5 + Math.random());
    this.#timer = setTimeout(() => this.#connect(), waitMs);
  }
}
