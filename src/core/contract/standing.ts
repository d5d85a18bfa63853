import { sort } from 'd3-array';
import type { Write } from './scenario';
import type { ContractTrace } from './trace';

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
  const kept = trace.projections.map(() => new Map<number, Kept>());
  trace.steps.slice(0, done).forEach((step, index) => {
    const [outcome, source] = [trace.outcomes[index], sources[step.source]];
    if (step.op === 'prove' && outcome.kind === 'closed') source.closed.push(step.partition);
    if (outcome.kind === 'refused') source.refused++;
    if (step.op !== 'write' || outcome.kind !== 'accepted') return;
    source.accepted++;
    source.last = step;
    for (const placement of outcome.placements) {
      if (placement.fate === 'lost') continue;
      const bucketMs = placement.fate === 'passed' ? undefined : placement.bucketMs;
      kept[placement.projection].set(bucketMs ?? index, { step: index, id: step.id, bucketMs });
    }
  });
  return {
    sources,
    kept: kept.map((records) => sort(records.values(), ({ bucketMs, step }) => bucketMs ?? step)),
  };
}
