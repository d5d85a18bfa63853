import type { ContractScenario, Projection, Write } from './scenario';
import { bucketOf, decidingField, type KeyField } from './winners';

/** What one projection did with an accepted write. `rival` is the step that held the bucket. */
export type Placement = { projection: number } & (
  | { fate: 'passed' }
  | { fate: 'first'; bucketMs: number }
  | { fate: 'superseded' | 'lost'; bucketMs: number; rival: number; decidedBy?: KeyField }
);

export type Outcome =
  | { kind: 'accepted'; placements: Placement[] }
  | { kind: 'refused'; reason: 'partition_closed'; closedAtMs: number }
  | { kind: 'refused'; reason: 'before_boundary'; boundaryMs: number }
  | { kind: 'closed' }
  | { kind: 'unchanged'; closedAtMs?: number }
  | { kind: 'answered'; records: number }
  | { kind: 'failed'; boundaryMs: number };

export type AuditEvent = { atMs: number } & (
  | { event: 'late_arrival_supersession'; projection: string; bucketMs: number; old: string; new: string }
  | {
      event: 'late_arrival_rejection';
      source: string;
      partition?: string;
      id: string;
      reason: 'partition_closed' | 'before_boundary';
    }
);

export interface ContractTrace extends ContractScenario {
  /** One for each step. */
  outcomes: Outcome[];
  audit: { step: number; entry: AuditEvent }[];
}

const STEPS_PER_SLICE = 500;

export function* run(scenario: ContractScenario): Generator<number, ContractTrace, void> {
  const { sources, projections, steps } = scenario;
  const closedAt = sources.map(() => new Map<string | undefined, number>());
  const acceptedTimes = sources.map((): number[] => []);
  const holders = projections.map(() => new Map<number, number>());
  const audit: ContractTrace['audit'] = [];

  function place(rule: Projection, projection: number, write: Write, step: number): Placement {
    const bucketMs = bucketOf(rule, write);
    if (bucketMs === undefined) return { projection, fate: 'passed' };
    const rival = holders[projection].get(bucketMs);
    if (rival === undefined) {
      holders[projection].set(bucketMs, step);
      return { projection, fate: 'first', bucketMs };
    }
    const holder = steps[rival] as Write;
    const decidedBy = decidingField(rule, write, holder);
    const wins = decidedBy !== undefined && write[decidedBy] > holder[decidedBy];
    if (wins) {
      holders[projection].set(bucketMs, step);
      const entry = {
        atMs: write.atMs,
        event: 'late_arrival_supersession',
        projection: rule.id,
        bucketMs,
        old: holder.id,
        new: write.id,
      } as const;
      audit.push({ step, entry });
    }
    return { projection, fate: wins ? 'superseded' : 'lost', bucketMs, rival, decidedBy };
  }

  function refusalOf({
    source,
    partition,
    timeMs,
  }: Write): Extract<Outcome, { kind: 'refused' }> | undefined {
    const { boundaryMs = -Infinity } = sources[source];
    if (timeMs < boundaryMs) return { kind: 'refused', reason: 'before_boundary', boundaryMs };
    const closedAtMs = closedAt[source].get(partition);
    return closedAtMs === undefined ? undefined : { kind: 'refused', reason: 'partition_closed', closedAtMs };
  }

  function outcomeOf(index: number): Outcome {
    const step = steps[index];
    const { id: source, gate, boundaryMs = -Infinity } = sources[step.source];
    if (step.op === 'query') {
      if (step.fromMs < boundaryMs) return { kind: 'failed', boundaryMs };
      let records = 0;
      for (const timeMs of acceptedTimes[step.source]) if (timeMs >= step.fromMs) records++;
      return { kind: 'answered', records };
    }
    if (step.op === 'prove') {
      const closedAtMs = closedAt[step.source].get(step.partition);
      if (gate !== 'terminal_proof' || closedAtMs !== undefined) return { kind: 'unchanged', closedAtMs };
      closedAt[step.source].set(step.partition, step.atMs);
      return { kind: 'closed' };
    }
    const refusal = refusalOf(step);
    if (refusal) {
      const { atMs, partition, id } = step;
      audit.push({
        step: index,
        entry: { atMs, event: 'late_arrival_rejection', source, partition, id, reason: refusal.reason },
      });
      return refusal;
    }
    acceptedTimes[step.source].push(step.timeMs);
    const placements: Placement[] = [];
    projections.forEach((rule, projection) => {
      if (rule.source === step.source) placements.push(place(rule, projection, step, index));
    });
    return { kind: 'accepted', placements };
  }

  const outcomes: Outcome[] = [];
  for (let index = 0; index < steps.length; index++) {
    outcomes.push(outcomeOf(index));
    if ((index + 1) % STEPS_PER_SLICE === 0) yield index / steps.length;
  }
  return { ...scenario, outcomes, audit };
}
