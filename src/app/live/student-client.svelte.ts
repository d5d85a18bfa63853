import { LectureSocket } from '../../client/lecture-socket.svelte';
import type { Answer, PhoneMessage, PhoneNews } from '../../protocol/lecture';
import { Till } from './till.svelte';

/** A student's end of a live lecture. */
export class StudentClient {
  readonly socket: LectureSocket<PhoneNews, PhoneMessage>;
  readonly till;
  /** Undefined until the server has first spoken. */
  news = $state.raw<Omit<PhoneNews, 'clockMs' | 'receipts' | 'room'>>();
  /** A vote that the server has not answered yet. It is sent again after a reconnection. */
  #cast = $state.raw<{ poll: string; answer: Answer }>();

  constructor(studentId: string) {
    this.till = new Till(studentId, (message) => this.socket.post(message));
    this.socket = new LectureSocket('student/lecture', {
      opened: () => this.till.report(),
      received: ({ clockMs, receipts, room, ...news }) => {
        this.till.hear({ clockMs, receipts, room });
        this.news = { ...this.news!, ...news };
        if (JSON.stringify(news.vote) === JSON.stringify(this.#cast)) this.#cast = undefined;
        // After a restart of the server, the poll is back only once the projector is.
        if (this.#cast && news.poll?.id === this.#cast.poll && !news.poll.tallies)
          this.socket.post({ type: 'vote', ...this.#cast });
      },
    });
  }

  /** This student's answer in the vote on show, and whether the server has it. */
  get vote() {
    const { poll, vote } = this.news ?? {};
    if (poll && !poll.tallies && this.#cast?.poll === poll.id)
      return { answer: this.#cast.answer, taken: false };
    return poll && vote?.poll === poll.id ? { answer: vote.answer, taken: true } : undefined;
  }

  cast(answer: Answer) {
    this.#cast = { poll: this.news!.poll!.id, answer };
    this.socket.post({ type: 'vote', ...this.#cast });
  }

  close() {
    this.till.close();
    this.socket.close();
  }
}
