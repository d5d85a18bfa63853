import { setImmediate } from 'node:timers/promises';

export interface Job<Input, Output> {
  input: Input;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

/**
 * Turns a function of many jobs into a function of one. Whatever arrives while a batch runs makes up the next,
 * so a class shares each round trip and each flush. A throw fails the jobs that are not yet settled.
 */
export function batched<Input, Output = void>(
  run: (jobs: Job<Input, Output>[]) => Promise<void> | void,
  mostJobs = 1000,
) {
  const waiting: Job<Input, Output>[] = [];
  let running = false;

  async function drain() {
    running = true;
    while (waiting.length > 0) {
      await setImmediate();
      const jobs = waiting.splice(0, mostJobs);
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
