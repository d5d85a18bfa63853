import type { Projection, Write } from './scenario';
import type { ContractTrace } from './trace';
import { bucketOf } from './winners';

export interface SourceStanding {
  accepted: number;
  refused: number;
  /** The last accepted write, whose `time` and `at` are the source's progress. */
  last?: Write;
  closed: string[];
}

/** A record that a projection gives out. It has a bucket unless the winner rule is `none`. */
export interface Kept {
  step: number;
  id: string;
  bucketMs?: number;
}

export interface Standing {
  sources: SourceStanding[];
  /** For each projection, by bucket. */
  kept: Kept[][];
}

/** How things stand after some steps, read from their outcomes. */
export function standingAfter(trace: ContractTrace, done = trace.steps.length): Standing {
  const sources = trace.sources.map((): SourceStanding => ({ accepted: 0, refused: 0, closed: [] }));
  const holding = trace.projections.map(() => new Uint8Array(done));
  trace.steps.slice(0, done).forEach((step, index) => {
    const outcome = trace.outcomes[index];
    const source = sources[step.source];
    if (step.op === 'prove' && outcome.kind === 'closed') source.closed.push(step.partition);
    if (outcome.kind === 'refused') source.refused++;
    if (step.op !== 'write' || outcome.kind !== 'accepted') return;
    source.accepted++;
    source.last = step;
    for (const placement of outcome.placements) {
      if (placement.fate !== 'lost') holding[placement.projection][index] = 1;
      if (placement.fate === 'superseded') holding[placement.projection][placement.rival] = 0;
    }
  });

  function keptBy(rule: Projection, projection: number) {
    const kept: Kept[] = [];
    const holds = holding[projection];
    for (let step = holds.indexOf(1); step >= 0; step = holds.indexOf(1, step + 1)) {
      const write = trace.steps[step] as Write;
      kept.push({ step, id: write.id, bucketMs: bucketOf(rule, write) });
    }
    return kept.sort((a, b) => (a.bucketMs ?? a.step) - (b.bucketMs ?? b.step));
  }
  return { sources, kept: trace.projections.map(keptBy) };
}
