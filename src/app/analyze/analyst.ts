import type { Answer, Job, Reply } from './worker';

const STOPPED =
  'The browser stopped the work, perhaps for lack of memory. Use a shorter sample, or the command line.';

/** A worker and the one file that it has read. Jobs are answered in turn. */
export class Analyst {
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module', name: 'analyze' });
  readonly #waiting: ((answer: Answer | undefined) => void)[] = [];

  constructor(onprogress: (share: number) => void) {
    this.#worker.onerror = () => this.#waiting.shift()?.({ trouble: { message: STOPPED } });
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) =>
      'progress' in data ? onprogress(data.progress) : this.#waiting.shift()?.(data);
  }

  /** Undefined if the worker was stopped first. */
  ask(job: Job) {
    this.#worker.postMessage(job);
    return new Promise<Answer | undefined>((resolve) => this.#waiting.push(resolve));
  }

  stop() {
    this.#worker.terminate();
    for (const resolve of this.#waiting.splice(0)) resolve(undefined);
  }
}
