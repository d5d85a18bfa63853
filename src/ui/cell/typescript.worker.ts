import type { Job } from '../../lesson/cells/job';
import { runTypeScript } from '../../lesson/cells/typescript';

const reply = (job: Job, ready = false) =>
  runTypeScript(job).then(
    (outcome) => postMessage(ready ? null : outcome),
    (error: Error) => postMessage(`TypeScript could not start. ${error.message}`),
  );

onmessage = ({ data }: MessageEvent<Job>) => reply(data);

// A first job loads QuickJS and warms the compiler, so that the learner's first run is as quick as the rest.
void reply({ code: 'const twice = (n: number): number[] => [n, n];', name: 'twice', calls: [[1]] }, true);
