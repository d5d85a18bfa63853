import type { PresenterNews } from '../../src/protocol/lecture';
import { Changes, paced } from '../../src/protocol/pacing';
import type { Arrival } from '../../src/protocol/room';
import type { Line } from './line';
import type { Room } from './room';

const LEAST_REST_MS = 100;
/** The page runs the whole stream again for each instalment, so a longer stream gets them less often. */
const SALES_PER_REST_MS = 100;

/** Keeps the instructor's screen up to date, in a few messages a second however full the hall is. */
export class Projector {
  readonly #told = new Changes<Partial<PresenterNews>>();
  #sent: { of?: Arrival[]; count: number } = { count: 0 };

  readonly update = paced(() => {
    const { state, removed, topic, ledger } = this.room;
    const news = this.#told.in({ ...this.status(), room: state, removed: [...removed], topic: topic.name });
    const { arrivals } = ledger;
    if (this.#sent.of !== arrivals) news.arrivals = { afresh: true, added: arrivals };
    else if (this.#sent.count < arrivals.length) news.arrivals = { added: arrivals.slice(this.#sent.count) };
    this.#sent = { of: arrivals, count: arrivals.length };
    if (Object.keys(news).length > 0) this.line.post(news);
    return LEAST_REST_MS + (state.running ? arrivals.length / SALES_PER_REST_MS : 0);
  });

  constructor(
    readonly line: Line<PresenterNews>,
    private readonly room: Room,
    private readonly status: () => Partial<PresenterNews>,
  ) {}
}
