import type { Submission } from '../lesson/model';
import type { Work } from '../protocol/coursework';
import { Listeners } from '../protocol/listeners';
import { api, ApiError, randomId } from './api';
import { stored } from './stored';

const PATIENCE_MS = 20_000;
const RETRY_MS = 3000;

/** An answer that the server does not have. */
export interface Draft {
  round: number;
  answer: Submission;
  /** Set once it is handed in. Every repeat carries it, so it counts once. */
  id?: string;
  /** Why the server would not take it. */
  refused?: string;
  /** The fault was the answer's own, and not that the exercise had closed. */
  invalid?: boolean;
}
type Drafts = Partial<Record<string, Draft>>;

/** A student's answers by exercise, kept in this browser from the first keystroke until the server has them. */
class Outbox {
  drafts = $state.raw<Drafts>({});
  /** Why the last try did not get through, while an answer waits. */
  obstacle = $state.raw<ApiError>();
  /** False if the drafts would be lost with this tab. */
  kept = $state(true);
  readonly unsent = $derived(Object.values(this.drafts).filter((draft) => draft?.id).length);
  /** By exercise: what the server made of an answer. */
  readonly marked = new Listeners<Work>();

  #student = '';
  #store: ReturnType<typeof stored<Drafts>> | undefined;
  #flushing = Promise.resolve();
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    addEventListener('online', () => this.flush());
    addEventListener('storage', () => this.#read());
  }

  open(student: string) {
    if (student !== this.#student) this.#store = stored(`tidemark.answers.v1.${student}`);
    this.#student = student;
    void this.flush();
  }

  keep(exercise: string, draft: Draft | undefined) {
    if (!this.#read()[exercise]?.id) this.#write(exercise, draft);
  }

  handIn(exercise: string, draft: Draft) {
    this.keep(exercise, { ...draft, id: randomId() });
    return this.flush();
  }

  clear() {
    this.#store?.set(undefined);
  }

  /** Tries each waiting answer once, and comes back by itself for those that fail. */
  flush() {
    return (this.#flushing = this.#flushing.then(async () => {
      clearTimeout(this.#retry);
      for (const [exercise, draft] of Object.entries(this.#read()))
        if (draft?.id) await this.#send(exercise, draft);
      if (this.unsent === 0) this.obstacle = undefined;
      // The jitter keeps a class from coming back all at once.
      else this.#retry = setTimeout(() => this.flush(), RETRY_MS * (0.5 + Math.random()));
    }));
  }

  async #send(exercise: string, { id, round, answer }: Draft) {
    const body = { id, round, answer, student: this.#student };
    const sending = api<Work>(
      'POST',
      `student/exercises/${exercise}`,
      body,
      AbortSignal.timeout(PATIENCE_MS),
    );
    const outcome = await sending.catch((error: ApiError) => error);
    const isRefused = outcome instanceof ApiError;
    if (isRefused && ![400, 404, 409, 413].includes(outcome.status)) return void (this.obstacle = outcome);
    // Another tab may have sent it, and moved on.
    if (this.#read()[exercise]?.id === id) {
      this.#write(
        exercise,
        isRefused
          ? { round, answer, refused: outcome.message, invalid: outcome.status !== 409 }
          : outcome.mark?.unreadable
            ? { round, answer }
            : undefined,
      );
    }
    if (!isRefused) this.marked.tell(exercise, outcome);
  }

  #read() {
    return (this.drafts = this.#store?.get() ?? {});
  }

  #write(exercise: string, draft: Draft | undefined) {
    this.drafts = { ...this.drafts, [exercise]: draft };
    this.kept = this.#store?.set(this.drafts) ?? false;
  }
}

export const outbox = new Outbox();
