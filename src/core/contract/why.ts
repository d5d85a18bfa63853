import { instant, spoken } from '../time';
import type { Tone, Why } from '../why';
import { counted, listed } from '../words';
import type { Projection, Source, Step, Write } from './scenario';
import type { AuditEvent, ContractTrace, Placement } from './trace';
import { WINNER_KEYS, type KeyField } from './winners';

export const FIELD_NAMES: Record<KeyField, string> = {
  offset: 'offset',
  atMs: 'arrival',
  timeMs: 'event time',
  id: 'id',
};

export const fieldText = (write: Write, field: KeyField) =>
  field === 'atMs' || field === 'timeMs' ? instant(write[field]) : String(write[field]);

/** `write a`, `prove d1`, `query from 5 s`. */
export function stepText(step: Step): string {
  if (step.op === 'query') return `query from ${instant(step.fromMs)}`;
  return step.op === 'write' ? `write ${step.id}` : `prove ${step.partition}`;
}

export const gateText = ({ boundaryMs }: Source) =>
  boundaryMs === undefined
    ? 'A partition takes writes of any age until a proof closes it for good.'
    : `Nothing exists before ${instant(boundaryMs)}: earlier writes are refused and earlier queries fail.`;

export function ruleText({ winner, bucketMs, timeMode }: Projection): string {
  if (bucketMs === undefined) return 'Every record passes through.';
  const [first, ...rest] = WINNER_KEYS[winner].map((field) => FIELD_NAMES[field]);
  const ties = rest.length > 0 ? `, then ${listed(rest, 'and then')}` : '';
  return `In each ${spoken(bucketMs)} of ${timeMode.replace('_', ' ')} the greatest ${first} wins${ties}.`;
}

export const queryError = (source: string, boundaryMs: number) =>
  `${source} has no data before its capture boundary, ${instant(boundaryMs)}`;

export const auditText = (entry: AuditEvent) =>
  entry.event === 'late_arrival_rejection'
    ? `${entry.source} refused ${entry.id}: ${entry.reason}`
    : `${entry.new} replaced ${entry.old} in ${entry.projection}, bucket ${instant(entry.bucketMs)}`;

export function placementText(
  { projections, steps }: ContractTrace,
  write: Write,
  placement: Placement,
): string {
  const name = projections[placement.projection].id;
  if (placement.fate === 'passed') return `It passes through ${name}.`;
  if (placement.fate === 'first')
    return `In ${name} it is first in the bucket from ${instant(placement.bucketMs)}, so it holds it.`;
  const [rival, field] = [steps[placement.rival] as Write, placement.decidedBy];
  if (!field) return `In ${name} it ties with ${rival.id}, and a tie keeps the holder.`;
  const [mine, theirs] = [write, rival].map((record) => fieldText(record, field));
  return placement.fate === 'superseded'
    ? `In ${name} it replaces ${rival.id}, as its ${FIELD_NAMES[field]} is greater (${mine} against ${theirs}). That is logged.`
    : `In ${name} it loses to ${rival.id}, whose ${FIELD_NAMES[field]} is greater (${theirs} against ${mine}). A loser logs nothing.`;
}

/** What the source's gate made of a step and, for a write that it let in, what each projection did. */
export type Cause =
  /** No proof has closed the partition. */
  | { type: 'open'; placements: Placement[] }
  /** An earlier proof has closed it. */
  | { type: 'proof'; closedAtMs: number }
  /** The time is on one side of the capture boundary. A proof has no time to compare. */
  | { type: 'boundary'; placements: Placement[] }
  /** A terminal_proof gate answers every query. */
  | { type: 'no-boundary' };

function causeOf({ steps, outcomes, sources }: ContractTrace, index: number, projection?: number): Cause {
  const [step, outcome] = [steps[index], outcomes[index]];
  const placements = (outcome.kind === 'accepted' ? outcome.placements : []).filter(
    (placement) => placement.projection === (projection ?? placement.projection),
  );
  if (sources[step.source].gate === 'capture_boundary') return { type: 'boundary', placements };
  if (step.op === 'query') return { type: 'no-boundary' };
  return 'closedAtMs' in outcome
    ? { type: 'proof', closedAtMs: outcome.closedAtMs! }
    : { type: 'open', placements };
}

function sentence(trace: ContractTrace, index: number, cause: Cause): string {
  const [step, outcome] = [trace.steps[index], trace.outcomes[index]];
  const source = trace.sources[step.source];
  if (step.op === 'query') {
    return outcome.kind === 'answered'
      ? `${source.id} answers with ${counted(outcome.records, 'record')} from ${instant(step.fromMs)} on.`
      : `The query fails: ${queryError(source.id, source.boundaryMs!)}. An empty answer would claim that nothing happened.`;
  }
  if (step.op === 'prove') {
    if (cause.type === 'open')
      return `The proof closes ${step.partition} of ${source.id} for good. Every later write to it is refused, however new.`;
    return cause.type === 'proof'
      ? `Nothing changes: ${step.partition} has been closed since ${instant(cause.closedAtMs)}.`
      : `Nothing changes: the gate of ${source.id} is a capture boundary, which no proof moves.`;
  }
  if (outcome.kind === 'refused') {
    const reason =
      cause.type === 'proof'
        ? `a proof closed ${step.partition} at ${instant(cause.closedAtMs)}, and its age plays no part`
        : `its time, ${instant(step.timeMs)}, is before the boundary, ${instant(source.boundaryMs!)}`;
    return `${step.id} is refused: ${reason}. No data or progress changes, and the refusal is logged.`;
  }
  const reason =
    cause.type === 'open'
      ? `${step.partition} is open`
      : `${instant(step.timeMs)} is not before the boundary`;
  const placements = 'placements' in cause ? cause.placements : [];
  return [
    `${step.id} is accepted: ${reason}.`,
    ...placements.map((placement) => placementText(trace, step, placement)),
  ].join(' ');
}

const VERDICTS = {
  first: ['on-time', 'holds its bucket'],
  passed: ['on-time', 'passes through'],
  superseded: ['late', 'replaces the holder'],
  lost: ['plain', 'loses'],
  accepted: ['on-time', 'is accepted'],
  refused: ['dropped', 'is refused'],
  closed: ['plain', 'closes its partition'],
  unchanged: ['plain', 'changes nothing'],
  answered: ['on-time', 'is answered'],
  failed: ['dropped', 'fails'],
} satisfies Record<string, [Tone, string]>;

/** What a projection did with a step, if it saw it. With none named, the first that did. */
export function placementOf({ outcomes }: ContractTrace, index: number, projection?: number) {
  const outcome = outcomes[index];
  if (outcome.kind !== 'accepted') return undefined;
  return outcome.placements.find(
    (placement) => placement.projection === (projection ?? placement.projection),
  );
}

export function verdictOf(trace: ContractTrace, index: number, projection?: number) {
  const [tone, words] = VERDICTS[placementOf(trace, index, projection)?.fate ?? trace.outcomes[index].kind];
  return { tone, words };
}

function equationOf(trace: ContractTrace, index: number, projection?: number): Why['equation'] {
  const [step, outcome, placement] = [
    trace.steps[index],
    trace.outcomes[index],
    placementOf(trace, index, projection),
  ];
  if (step.op === 'prove') return undefined;
  if ('boundaryMs' in outcome) {
    const [ms, label] = step.op === 'query' ? [step.fromMs, 'from'] : [step.timeMs, 'event time'];
    return [{ value: instant(ms), label }, '<', { value: instant(outcome.boundaryMs), label: 'boundary' }];
  }
  if (step.op !== 'write' || !placement || !('rival' in placement)) return undefined;
  const field = placement.decidedBy ?? 'offset';
  const term = (write: Write) => ({
    value: fieldText(write, field),
    label: `${FIELD_NAMES[field]} of ${write.id}`,
  });
  const sign = placement.fate === 'superseded' ? '>' : placement.decidedBy ? '<' : '=';
  return [term(step), sign, term(trace.steps[placement.rival] as Write)];
}

/** Why a step came out as it did: in the projection given, or else in all of them. */
export function why(trace: ContractTrace, index: number, projection?: number): Why<Cause> {
  const step = trace.steps[index];
  const { tone, words } = verdictOf(trace, index, projection);
  const cause = causeOf(trace, index, projection);
  const subject = step.op === 'write' ? step.id : `the ${step.op === 'prove' ? 'proof' : 'query'}`;
  return {
    tone,
    title: `Why ${subject} ${words}`,
    sentence: sentence(trace, index, cause),
    cause,
    equation: equationOf(trace, index, projection),
  };
}
