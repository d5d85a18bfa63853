import { readNumber } from '../../src/lesson/judge';
import type { Ask } from '../../src/lesson/model';
import type { Answer, PollState, Tally } from '../../src/protocol/lecture';
import type { Rounds } from './poll-store';

const ROUNDS = 2;
const MOST_TYPED_ANSWERS = 5;

/** An answer in the lesson's own words or in plain numbers, so that nothing a student types reaches the projector. */
function tidied(ask: Ask, answer: Answer): Answer | undefined {
  if (ask.type === 'choice' && answer.type === 'choice')
    return answer.option < ask.options.length ? answer : undefined;
  if (ask.type !== 'fill' || answer.type !== 'fill') return undefined;
  const values = ask.blanks.flatMap(({ options, unit }, index) => {
    const typed = answer.values[index] ?? '';
    return (options ? options.find((option) => option === typed) : readNumber(typed, unit)?.toString()) ?? [];
  });
  return values.length === ask.blanks.length ? { type: 'fill', values } : undefined;
}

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
    const counts = new Map<string, Tally['answers'][number]>();
    for (const given of votes.values()) {
      const answer = tidied(this.ask, given);
      const key = JSON.stringify(answer);
      if (answer) counts.set(key, { answer, count: (counts.get(key)?.count ?? 0) + 1 });
    }
    const answers = [...counts.values()].sort((a, b) => b.count - a.count);
    return {
      votes: votes.size,
      answers: this.ask.type === 'fill' ? answers.slice(0, MOST_TYPED_ANSWERS) : answers,
    };
  }
}
