import { parse, requestsAtMost, type OverloadJson } from '../../core/overload/scenario';
import type { Trace } from '../../core/overload/trace';
import type { Job, Reply } from './worker';

/** A run of more requests than this could hold up the page for several frames. */
const MOST_ON_THE_PAGE = 150_000;

/** A worker that has finished a job has its code loaded and compiled, and starts the next one much sooner. */
let spare: Worker | undefined;

/** Gives a job a worker of its own, which `signal` kills. */
export async function inWorker(job: Job, signal: AbortSignal, onreply: (reply: Reply) => void) {
  const worker =
    spare ?? new Worker(new URL('./worker.ts', import.meta.url), { type: 'module', name: 'overload' });
  spare = undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      worker.onerror = () =>
        reject(new Error('The run stopped short. Try a smaller one, or reload the page.'));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        onreply(data);
        if ('trace' in data || ('last' in data && data.last)) resolve();
      };
      worker.postMessage(job);
    });
    // The handler would keep the last trace alive.
    worker.onmessage = null;
    spare ??= worker;
  } finally {
    if (spare !== worker) worker.terminate();
  }
}

export function offload(json: OverloadJson, signal: AbortSignal, onprogress: (share: number) => void) {
  if (requestsAtMost(parse(json)) <= MOST_ON_THE_PAGE) return undefined;
  return new Promise<Trace>((resolve, reject) => {
    inWorker({ trace: json }, signal, (reply) => {
      if ('progress' in reply) onprogress(reply.progress);
      else if ('trace' in reply) resolve(reply.trace);
    }).catch(reject);
  });
}
