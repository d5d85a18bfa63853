import type { PresenterNews } from '../../src/protocol/lecture';
import { Changes, paced } from '../../src/protocol/pacing';
import type { Arrival } from '../../src/protocol/room';
import type { LectureSocket } from './socket';
import type { Room } from './room';

const LEAST_REST_MS = 100;
/** The page runs the whole stream again for each update, so a longer stream gets them less often. */
const SALES_PER_REST_MS = 100;

/** Keeps the instructor's screen up to date, in a few messages a second however large the audience is. */
export class Projector {
  readonly #posted = new Changes<Partial<PresenterNews>>();
  #sent: { of?: Arrival[]; count: number } = { count: 0 };

  readonly update = paced(() => {
    const { state, removed, topic, sales } = this.room;
    const news = this.#posted.in({ ...this.status(), room: state, removed: [...removed], topic: topic.name });
    const { arrivals } = sales;
    if (this.#sent.of !== arrivals) news.arrivals = { afresh: true, added: arrivals };
    else if (this.#sent.count < arrivals.length) news.arrivals = { added: arrivals.slice(this.#sent.count) };
    this.#sent = { of: arrivals, count: arrivals.length };
    if (Object.keys(news).length > 0) this.socket.post(news);
    return LEAST_REST_MS + (state.running ? arrivals.length / SALES_PER_REST_MS : 0);
  });

  constructor(
    readonly socket: LectureSocket<PresenterNews>,
    private readonly room: Room,
    private readonly status: () => Partial<PresenterNews>,
  ) {}
}
