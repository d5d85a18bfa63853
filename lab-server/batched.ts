import { setImmediate } from 'node:timers/promises';

const MOST_JOBS = 1000;

export interface Job<Input, Output> {
  input: Input;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

/**
 * Turns a function of many jobs into a function of one. Whatever arrives while a batch runs makes up the next,
 * so a class shares each round trip and each flush. A throw fails the jobs that are not yet settled.
 * Jobs with the same key go in successive batches.
 */
export function batched<Input, Output = void>(
  run: (jobs: Job<Input, Output>[]) => Promise<void> | void,
  keyOf?: (input: Input) => string,
) {
  let waiting: Job<Input, Output>[] = [];
  let running = false;

  function takeBatch() {
    const batch = new Map<unknown, Job<Input, Output>>();
    const later = [];
    for (const job of waiting) {
      const key = keyOf?.(job.input) ?? job;
      if (batch.size < MOST_JOBS && !batch.has(key)) batch.set(key, job);
      else later.push(job);
    }
    waiting = later;
    return [...batch.values()];
  }

  async function drain() {
    running = true;
    while (waiting.length > 0) {
      await setImmediate();
      const jobs = takeBatch();
      try {
        await run(jobs);
      } catch (error) {
        for (const job of jobs) job.reject(error);
      }
    }
    running = false;
  }

  return (input: Input) =>
    new Promise<Output>((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (!running) void drain();
    });
}
