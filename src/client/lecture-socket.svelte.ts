import { DISMISSED, LECTURE_LIMITS, SIGNED_OUT } from '../protocol/lecture';
import { api, type ApiError } from './api';
import { ReconnectingSocket } from './reconnecting-socket';

interface Events<News> {
  /** Follows the first message of each connection. The server knows nothing of an earlier one. */
  opened(): void;
  received(news: Partial<News>): void;
}

/** A socket to a lecture. It reconnects until the server dismisses it. */
export class LectureSocket<News, Message> extends ReconnectingSocket<Partial<News>, Message> {
  state = $state<'connecting' | 'open' | 'lost' | 'dismissed'>('connecting');
  /** Why it was dismissed. */
  reason = $state('');

  /** `path` is under `api/`. */
  constructor(path: string, events: Events<News>) {
    super({
      heartbeatMs: LECTURE_LIMITS.heartbeatMs,
      path: () => `api/${path}`,
      received: (news, isFirst) => {
        events.received(news);
        this.state = 'open';
        if (isFirst) events.opened();
      },
      lost: (event) => {
        if (event?.code === DISMISSED) return this.#dismiss(event.reason);
        this.state = 'lost';
        // A refused socket looks like a lost network, so we ask whether this page is still signed in.
        api('GET', path).catch(({ status }: ApiError) => {
          if ([401, 404].includes(status)) this.#dismiss(SIGNED_OUT);
        });
      },
    });
  }

  #dismiss(reason: string) {
    this.close();
    [this.state, this.reason] = ['dismissed', reason];
  }
}
