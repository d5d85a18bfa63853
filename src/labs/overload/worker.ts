import { finish } from '../../core/kind';
import { parse, type OverloadJson } from '../../core/overload/scenario';
import { affordableSeeds, overSeeds } from '../../core/overload/seeds';
import { run, type Trace } from '../../core/overload/trace';
import { InputError } from '../../core/problem';

export type Job = { trace: OverloadJson } | { studies: OverloadJson[]; seeds: number };
export type Study = ReturnType<typeof study>;
export type Reply = { progress: number } | { trace: Trace } | { study: Study; last: boolean };

/** Each report repaints the page, which on a small machine takes time from the run. */
const PROGRESS_EVERY_MS = 150;

function reply(message: Reply, transfer: Transferable[] = []) {
  postMessage(message, { transfer });
}

function sendTrace(json: OverloadJson) {
  const running = run(parse(json));
  let step = running.next();
  for (let toldMs = performance.now(); !step.done; step = running.next()) {
    if (performance.now() - toldMs < PROGRESS_EVERY_MS) continue;
    toldMs = performance.now();
    reply({ progress: step.value });
  }
  const columns = [...Object.values(step.value.requests), ...Object.values(step.value.calls)];
  reply(
    { trace: step.value },
    columns.map((column) => column.buffer),
  );
}

/** A scenario under its own seed and under many. A defence can push one past the limit on requests. */
function study(json: OverloadJson, seeds: number) {
  try {
    const scenario = parse(json);
    const { totals, series } = finish(run(scenario));
    return { scenario, totals, series, spread: overSeeds(scenario, affordableSeeds(scenario, seeds)) };
  } catch (error) {
    if (error instanceof InputError) return 'too large';
    throw error;
  }
}

onmessage = ({ data: job }: MessageEvent<Job>) => {
  if ('trace' in job) return sendTrace(job.trace);
  job.studies.forEach((json, index) =>
    reply({ study: study(json, job.seeds), last: index === job.studies.length - 1 }),
  );
};
