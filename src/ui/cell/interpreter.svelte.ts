import type { Language } from '../../lesson/cells/cell';
import { TIME_LIMIT_MS, TOO_SLOW, failed, type Job, type Outcome } from '../../lesson/cells/job';
import TypeScriptWorker from './typescript.worker?worker';

/** It replies null once it is ready, then an outcome for each job. Text says why it has broken down. */
export interface Process {
  replies: Worker | MessagePort;
  send(job: Job): void;
  end(): void;
}

/** How long an interpreter has to stop a job by itself, and name the line, before it is ended. */
const GRACE_MS = 2000;
const START_LIMIT_MS = 120_000;
const UNREACHABLE = 'could not be loaded. Check the connection, then run again.';

/** One language's worker, shared by every cell. It takes one job at a time, and is replaced if it hangs. */
class Interpreter {
  starting = $state(false);

  readonly #title: string;
  readonly #start: () => Promise<Process>;
  #process: Promise<Process | string> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(title: string, start: () => Promise<Process>) {
    this.#title = title;
    this.#start = start;
  }

  /** Gives the process, or the reason why there is none. */
  warm(): Promise<Process | string> {
    return (this.#process ??= this.#open().then((process) => {
      this.starting = false;
      if (typeof process === 'string') this.#process = undefined;
      return process;
    }));
  }

  run = (job: Job): Promise<Outcome> => {
    const outcome = this.#queue.then(() => this.#runNow(job));
    this.#queue = outcome;
    return outcome;
  };

  async #open(): Promise<Process | string> {
    this.starting = true;
    const process = await this.#start().catch(() => undefined);
    if (!process) return `${this.#title} ${UNREACHABLE}`;
    const reply = await this.#reply(process, START_LIMIT_MS, `${this.#title} ${UNREACHABLE}`);
    return typeof reply === 'string' ? reply : process;
  }

  async #runNow(job: Job): Promise<Outcome> {
    const process = await this.warm();
    if (typeof process === 'string') return failed(process);
    process.send(job);
    const reply = await this.#reply(process, TIME_LIMIT_MS + GRACE_MS, TOO_SLOW);
    if (typeof reply !== 'string') return reply;
    this.#process = undefined;
    return failed(reply);
  }

  /** The next reply. A process that gives a reason instead, or none in time, is ended. */
  async #reply(process: Process, limitMs: number, late: string): Promise<Outcome | string> {
    let timer;
    const reply = await new Promise<Outcome | string>((resolve) => {
      timer = setTimeout(resolve, limitMs, late);
      process.replies.onmessage = ({ data }: MessageEvent) => resolve(data);
      if (process.replies instanceof Worker)
        process.replies.onerror = () => resolve(`${this.#title} ${UNREACHABLE}`);
    });
    clearTimeout(timer);
    if (typeof reply === 'string') process.end();
    return reply;
  }
}

export const LANGUAGE_TITLES = { typescript: 'TypeScript', python: 'Python' };

export const interpreters: Record<Language, Interpreter> = {
  typescript: new Interpreter(LANGUAGE_TITLES.typescript, async () => {
    const worker = new TypeScriptWorker();
    return { replies: worker, send: (job) => worker.postMessage(job), end: () => worker.terminate() };
  }),
  python: new Interpreter(LANGUAGE_TITLES.python, async () =>
    (await import('./python-process')).startPython(),
  ),
};
