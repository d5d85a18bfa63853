import type { Ask } from '../../src/lesson/model';
import { questionOf } from '../../src/lesson/question';
import type { Answer, PollState, Tally } from '../../src/protocol/lecture';
import type { Rounds } from './poll-store';

const ROUNDS = 2;
const MOST_TYPED_ANSWERS = 5;

/** One question's votes, a student's latest in each round. */
export class Poll {
  open = false;
  readonly #rounds: Rounds;

  constructor(
    readonly question: string,
    private readonly ask: Ask,
    rounds: Rounds = [new Map()],
  ) {
    this.#rounds = rounds;
  }

  get round() {
    return this.#rounds.length;
  }

  get id() {
    return `${this.question}/${this.round}`;
  }

  get votes() {
    return this.#rounds.at(-1)!;
  }

  get state(): PollState {
    const tallies = this.open ? undefined : this.#rounds.map((votes) => this.#tally(votes));
    return { id: this.id, round: this.round, tallies };
  }

  forget(till: string) {
    for (const votes of this.#rounds) votes.delete(till);
  }

  /** Opens the second vote. */
  again() {
    if (this.round < ROUNDS) this.#rounds.push(new Map());
    this.open = true;
  }

  #tally(votes: Map<string, Answer>): Tally {
    const poll = questionOf(this.ask).poll!;
    const counts = new Map<string, Tally['answers'][number]>();
    for (const given of votes.values()) {
      const answer = given.type === this.ask.type && poll.tidy(this.ask, given);
      const key = JSON.stringify(answer);
      if (answer) counts.set(key, { answer, count: (counts.get(key)?.count ?? 0) + 1 });
    }
    const answers = [...counts.values()].sort((a, b) => b.count - a.count);
    return {
      votes: votes.size,
      answers: poll.ballot ? answers : answers.slice(0, MOST_TYPED_ANSWERS),
    };
  }
}
